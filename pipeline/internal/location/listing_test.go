package location

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/showdown/showdown/pipeline/internal/disk"
)

// manyObjects lists each of its objects under two names, in no order.
type manyObjects struct {
	Store
	count int
}

func (m manyObjects) List(_ context.Context, visit func(Object) error) error {
	for i := range 2 * m.count {
		number := i * 7919 % (2 * m.count)
		object := Object{Name: fmt.Sprintf("a-long-folder-name/%07d.txt", number), Size: 1, id: fmt.Sprint(number % m.count)}
		if err := visit(object); err != nil {
			return err
		}
	}
	return nil
}

func liveHeap() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestLongListingIsInOrderAndNotInMemory(t *testing.T) {
	const count = 50_000
	before := liveHeap()
	in := &Inputs{stores: []Store{manyObjects{count: count}}, heads: newHeadFetcher(0)}
	must(t, in.list(t.Context(), &Env{Scratch: func() (disk.File, error) { return disk.Scratch(disk.System{}, t.TempDir()) }}))
	defer in.Close()
	if held := liveHeap() - before; held > 1<<20 {
		t.Errorf("the listing holds %d bytes", held)
	}
	read := 0
	must(t, in.Each(func(number int, object Object) error {
		read++
		if number >= count || !strings.HasSuffix(object.Name, fmt.Sprintf("/%07d.txt", number)) {
			return fmt.Errorf("object %d is %s", number, object.Name)
		}
		return nil
	}))
	if read != count || in.Count != 2*count {
		t.Errorf("%d of %d objects are to be read", read, in.Count)
	}
}

func TestOnlyFollowPassesOverFilesThatGoDuringAListing(t *testing.T) {
	for _, follow := range []bool{true, false} {
		dir := t.TempDir()
		a, b := filepath.Join(dir, "a.txt"), filepath.Join(dir, "b.txt")
		must(t, os.WriteFile(a, []byte("a"), 0o600))
		must(t, os.WriteFile(b, []byte("b"), 0o600))
		store, err := openPath(&Env{Follow: follow}, dir, false)
		must(t, err)
		err = store.List(t.Context(), func(Object) error { return errors.Join(os.Remove(a), os.Remove(b)) })
		if (err == nil) != follow {
			t.Errorf("with Follow %t: %v", follow, err)
		}
	}
}

// Version 1 of the checkpoint numbers the files of a folder in this order.
func TestEntriesSortAsFoldersAreWalked(t *testing.T) {
	var entries []string
	for _, name := range []string{"a", "a/\x01", "a/b", "a/b/c", "a\x01", "a\x02", "a\x03", "a\x04", "a b", "a.txt", "b"} {
		want := Object{Name: filepath.FromSlash(name), Size: 7, Modified: -9, Skipped: true}
		entry := appendEntry(nil, 300, want)
		if store, got := parseEntry(entry); store != 300 || got != want {
			t.Errorf("%q reads back as %d, %+v", entry, store, got)
		}
		entries = append(entries, string(entry))
	}
	if !slices.IsSorted(entries) {
		t.Errorf("not in order: %q", entries)
	}
}
