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

var holdemRules, _ = engine.Lookup("holdem") // These rules are built in, so their look-up cannot fail.

// prepare builds showdown, and the peers' table of hands.
func (b *bench) prepare() (err error) {
	if b.dir, err = filepath.Abs(b.dir); err != nil {
		return err
	}
	if err := os.MkdirAll(b.dir, 0o777); err != nil {
		return err
	}
	b.showdown = filepath.Join(b.dir, "showdown")
	if err := b.findBaseline(); err != nil {
		return err
	}
	build := exec.Command("go", "build", "-o", b.showdown, "github.com/showdown/showdown/cmd/showdown")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr // as a release is built
	if err := build.Run(); err != nil {
		return err
	}
	if b.baseline != "" {
		return nil
	}
	return b.provide(classTable())
}

// An input is a file that is made once, by a shell command or a function.
type input struct {
	name  string
	shell string // its standard output is the file
	write func(*bufio.Writer) error
	// peerOnly marks a file that showdown does not read.
	peerOnly bool
}

func forPeers(in input) input {
	in.peerOnly = true
	return in
}

func (b *bench) provide(in input) error {
	path := filepath.Join(b.dir, in.name)
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	file, err := os.Create(path + ".draft")
	if err != nil {
		return err
	}
	if in.write != nil {
		w := bufio.NewWriterSize(file, 1<<20)
		err = errors.Join(in.write(w), w.Flush()) // Flush reports a failure of any write
	} else {
		command := exec.Command("bash", "-eo", "pipefail", "-c", in.shell)
		command.Dir, command.Stdout, command.Stderr = b.dir, file, os.Stderr
		err = command.Run()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	return os.Rename(file.Name(), path)
}

func shortNames(records int) input {
	return input{name: fmt.Sprintf("short-%d.txt", records), shell: fmt.Sprintf("./showdown generate -n %d", records)}
}

// derived is an input that a command makes from another input, which it calls $in.
func derived(prefix string, from input, shell string) input {
	return input{name: prefix + "-" + from.name, shell: "in=" + from.name + "; " + shell}
}

func longNames(short input, records int) input {
	// Multiplying by a prime visits every number once, in no order that helps.
	return derived("long", short, fmt.Sprintf(
		`awk 'NR == 1; NR > 1 { printf "tournament_player_%%09d %%s\n", NR * 15485863 %% %d, $2 }' $in`, records))
}

func sameHand(short input) input {
	return derived("same", short, `awk 'NR == 1; NR > 1 { print $1, "AAA109" }' $in`)
}

func inOrder(short input) input {
	return derived("ordered", short, `head -1 $in; ./showdown rank --columns name,hand $in | tail -n +2 | tr '\t' ' '`)
}

// scoredLines is for sort, which cannot look a class up.
func scoredLines(short input) input {
	return derived("scored", short, `awk 'NR == FNR { class[$1] = $2; next } FNR > 1 { printf "%04d %s\n", class[$2], $1 }' classes.tsv $in`)
}

// scoredHoldem adds the category and class to each row, since no table of all seven-card
// hands would fit. The rows are numbered so that they can be put back in their order.
func scoredHoldem(from input) input {
	return derived("scored", from, `awk '{ print (NR == 1 ? "row" : NR) "," $0 }' $in |
		./showdown rank --rules holdem --input-format csv --format csv --columns row,name,hand,board,category,class |
		tail -n +2 | LC_ALL=C sort -n -T . | cut -d , -f 2-`)
}

// classTable lists every spelling of a suitless hand with its class. Its grep drops five of a kind.
func classTable() input {
	hands := strings.Repeat("{A,2,3,4,5,6,7,8,9,10,J,Q,K}", 5)
	return input{name: "classes.tsv", shell: `printf 'anyone %s\n' ` + hands +
		` | grep -vE ' (10|.)\1{4}$' | ./showdown rank --columns hand,class | tail -n +2`}
}
