//go:build unix

package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A variant is another way in which the same records may come. Racing the variants shows whether
// showdown is fast only on the usual inputs. The zero value is the usual way.
type variant struct {
	label, tag string // The tag goes into the names of files.
	// formats are the inputs that it changes, or none for all.
	formats []string
	// nameOf, if not nil, names each of a million players.
	nameOf func(player int) string
	// remake, if not nil, returns a shell command that prints the variant of the usual file $in.
	remake func(b *bench) string
}

// variantLabel begins the name of each variant's workload.
const variantLabel = "Variant: "

var variants = []variant{
	{label: "UUIDs as names", tag: "uuid-", nameOf: uuidOf},
	{label: "names in four scripts", tag: "scripts-", nameOf: foreignNameOf},
	{label: "by pyarrow with zstd", tag: "pyarrow-", formats: []string{"parquet"}, remake: func(b *bench) string {
		return b.python + ` -c 'import sys, pyarrow.parquet as pq; pq.write_table(pq.read_table(sys.argv[1]), sys.stdout.buffer, compression="zstd")' $in`
	}},
	{label: "by Spark", tag: "spark-", formats: []string{"parquet"}, remake: func(b *bench) string {
		return `SPARK_LOCAL_IP=127.0.0.1 ` + b.python + ` -c 'import sys, pyspark.sql as s; ` +
			`spark = s.SparkSession.builder.master("local").config("spark.ui.enabled", "false").getOrCreate(); ` +
			`spark.read.parquet(sys.argv[1]).coalesce(1).write.mode("overwrite").parquet("spark.draft")' $in >&2; cat spark.draft/*.parquet; rm -r spark.draft`
	}},
	{label: "shuffled", tag: "shuffled-", formats: []string{"csv"}, remake: func(*bench) string {
		return `head -1 $in; tail -n +2 $in | shuf --random-source $in`
	}},
	{label: "shuffled", tag: "shuffled-", formats: []string{"jsonl"}, remake: func(*bench) string { return `shuf --random-source $in $in` }},
	{label: "quoted", tag: "quoted-", formats: []string{"csv"}, remake: func(*bench) string { return `sed 's/,/","/g; s/.*/"&"/' $in` }},
	{label: "with spaces and escapes", tag: "spaced-", formats: []string{"json", "jsonl"}, remake: func(*bench) string {
		return `sed 's/":/": /g; s/,\(["{]\)/, \1/g; s/player_/Ren\\u00e9 \\"the kid\\" /g' $in`
	}},
}

func (v variant) name(player int) string {
	if v.nameOf == nil {
		return fmt.Sprint("player_", player)
	}
	return v.nameOf(player)
}

// isFor reports whether the variant changes an input.
func (v variant) isFor(in input) bool {
	return v.formats == nil || slices.Contains(v.formats, strings.TrimPrefix(filepath.Ext(in.name), "."))
}

// apply adds the variant of the last input, if that is made from the usual file.
func (v variant) apply(b *bench, inputs []input) []input {
	if v.remake == nil {
		return inputs
	}
	usual := inputs[len(inputs)-1]
	return append(inputs, input{name: strings.Replace(usual.name, "-", "-"+v.tag, 1), shell: "in=" + usual.name + "; " + v.remake(b), peerOnly: usual.peerOnly})
}

// namesTag returns the tag of the files that are written with the variant's names.
func (v variant) namesTag() string {
	if v.nameOf == nil {
		return ""
	}
	return v.tag
}

func uuidOf(player int) string {
	random := rand.NewPCG(uint64(player), 1)
	digits := fmt.Sprintf("%016x%016x", random.Uint64(), random.Uint64())
	return strings.Join([]string{digits[:8], digits[8:12], digits[12:16], digits[16:20], digits[20:]}, "-")
}

var scripts = [][]rune{[]rune("aábcdeéfgijklmnñoóprstuü"), []rune("абвгдежзиклмнопрстуфхцчш"), []rune("αβγδεζηθικλμνξοπρστυφχψω"), []rune("あいうえおかきくけこさしすせそたちつてとなにぬね")}

// foreignNameOf gives 4 to 10 letters of one script.
func foreignNameOf(player int) string {
	random := rand.New(rand.NewPCG(uint64(player), 1))
	letters, name := scripts[random.IntN(len(scripts))], make([]rune, 4+random.IntN(7))
	for i := range name {
		name[i] = letters[random.IntN(len(letters))]
	}
	return string(name)
}

// renamed gives each line of a text input a name of its own.
func (v variant) renamed(b *bench, from input) input {
	return input{name: v.tag + from.name, write: func(w *bufio.Writer) error {
		file, err := os.Open(filepath.Join(b.dir, from.name))
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // it was only read
		lines := bufio.NewScanner(file)
		for player := 0; lines.Scan(); player++ {
			if _, hand, isRecord := strings.Cut(lines.Text(), " "); isRecord {
				_, _ = fmt.Fprintln(w, v.nameOf(player), hand)
			} else {
				_, _ = fmt.Fprintln(w, lines.Text())
			}
		}
		return lines.Err()
	}}
}

func (b *bench) variantWorkloads() (all []workload) {
	for _, v := range variants {
		for _, job := range roomJobs {
			if usual := job.input(b, variant{}, 0, false); v.isFor(usual[len(usual)-1]) {
				w := job.besideDuckDB(b, v, b.records/2)
				w.name, w.programs = variantLabel+job.name+", "+v.label, w.programs[:2]
				all = append(all, w)
			}
		}
		if short := shortNames(b.records); v.nameOf != nil {
			in := v.renamed(b, short)
			all = append(all, newWorkload(variantLabel+"Names, "+v.label, []input{short, in}, b.rank("showdown", in.name), b.duckDB("", in.name)))
		}
	}
	return all
}
