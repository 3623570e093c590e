//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/showdown/showdown/engine"
)

// prepare builds showdown, and the peers' table of hands.
func (b *bench) prepare() (err error) {
	if b.dir, err = filepath.Abs(b.dir); err != nil {
		return err
	}
	if err := os.MkdirAll(b.dir, 0o777); err != nil {
		return err
	}
	b.showdown = filepath.Join(b.dir, "showdown")
	if err := run("go", "build", "-o", b.showdown, "github.com/showdown/showdown/cmd/showdown"); err != nil {
		return err
	}
	return b.write("classes.csv", writeClasses)
}

func run(name string, args ...string) error {
	command := exec.Command(name, args...)
	command.Stderr = os.Stderr
	return command.Run()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// generate has showdown make an input, unless it is there.
func (b *bench) generate(name string, args ...string) error {
	path := filepath.Join(b.dir, name)
	if exists(path) {
		return nil
	}
	return run(b.showdown, append([]string{"generate", "-o", path}, args...)...)
}

// write makes an input, unless it is there.
func (b *bench) write(name string, content func(*bufio.Writer) error) error {
	path := filepath.Join(b.dir, name)
	if exists(path) {
		return nil
	}
	file, err := os.Create(path + ".draft")
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(file, 1<<20)
	if err := errors.Join(content(w), w.Flush(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// writeClasses lists every spelling of a suitless hand with its class.
func writeClasses(w *bufio.Writer) error {
	rules, err := engine.Lookup("suitless")
	if err != nil {
		return err
	}
	ranks := strings.Fields("A 2 3 4 5 6 7 8 9 10 J Q K")
	for number := range 13 * 13 * 13 * 13 * 13 {
		var hand []byte
		for i, digits := 0, number; i < 5; i, digits = i+1, digits/13 {
			hand = append(hand, ranks[digits%13]...)
		}
		if class, err := rules.Score(hand, nil); err == nil { // all but five of a kind
			_, _ = fmt.Fprintf(w, "%s,%d\n", hand, class) // Flush reports any error
		}
	}
	return nil
}
