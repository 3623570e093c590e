package alias

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"testing"
)

// The oracle is the map whose digest the first checkpoints of standings store.
func TestTableIsItsMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"amy", "Amy", "AMY", "Zoë", "ZOË", "b\"o", "cy", "Dev", "é", "a"}
	for range 200 {
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		var list List
		want, listed := make(map[string]string), make(map[string]bool)
		for i := 1; i < len(names); i++ {
			if i > 1 && random.IntN(3) == 0 {
				continue
			}
			alias, name := names[i], names[random.IntN(i)]
			if err := list.Add(int64(i), []byte(alias), []byte(name)); err != nil {
				t.Fatal(err)
			}
			listed[alias], listed[name], want[alias] = true, true, name
			if end, isAlias := want[name]; isAlias {
				want[alias] = end
			}
		}
		table, _, err := list.Table()
		if digest := fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", want))); err != nil || table.Digest() != digest {
			t.Fatalf("%q: the digest is %s, not %s: %v", want, table.Digest(), digest, err)
		}
		for _, name := range names {
			end, isAlias := want[name]
			if joined, isListed, _ := table.Resolve([]byte(name)); isListed != listed[name] || isAlias && string(joined) != end || !isAlias && string(joined) != name {
				t.Fatalf("%q: %s is %s, %t", want, name, joined, isListed)
			}
		}
	}
}

func TestLongChain(t *testing.T) {
	const links = 100_000
	var list List
	for i := range links {
		if err := list.Add(0, fmt.Append(nil, i), fmt.Append(nil, i+1)); err != nil {
			t.Fatal(err)
		}
	}
	table, _, err := list.Table()
	if joined, _, _ := table.Resolve([]byte("0")); err != nil || string(joined) != fmt.Sprint(links) {
		t.Errorf("got %s, %v", joined, err)
	}
}
