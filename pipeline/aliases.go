package pipeline

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/ingest"
	"github.com/showdown/showdown/pipeline/internal/location"
)

const maxAliasesSize = 1 << 20

// readAliases returns the name that each alias stands for in the end.
func readAliases(ctx context.Context, env *location.Env, path string) (map[string]string, error) {
	if disk.IsDir(path) {
		return nil, &InputError{Source: path, Reason: "that is a folder"}
	}
	names := make(map[string]string)
	if err := ingest.ReadSideFile(ctx, env, path, func(file io.Reader) error { return addAliases(names, path, file) }); err != nil {
		return nil, err
	}
	return names, followAliases(path, names)
}

func addAliases(names map[string]string, path string, file io.Reader) error {
	reader := csv.NewReader(transform.NewReader(file, unicode.BOMOverride(encoding.Nop.NewDecoder())))
	reader.FieldsPerRecord, reader.TrimLeadingSpace, reader.LazyQuotes = -1, true, true
	for line := 0; ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if _, failed := errors.AsType[location.FetchError](err); failed {
			return err
		}
		if err == nil {
			line, _ = reader.FieldPos(0)
			err = addAlias(names, cells)
		}
		if err == nil && reader.InputOffset() > maxAliasesSize {
			err = errors.New("the aliases are longer than the limit of 1 MiB")
		}
		if err != nil {
			return &InputError{Source: path, Position: int64(line), Reason: err.Error()}
		}
	}
}

func addAlias(names map[string]string, cells []string) error {
	if strings.TrimSpace(strings.Join(cells, "")) == "" {
		return nil
	}
	if len(cells) != 2 {
		return fmt.Errorf("expected an alias, a comma and a name, not %.80q", strings.Join(cells, ","))
	}
	alias, name := strings.TrimSpace(cells[0]), strings.TrimSpace(cells[1])
	switch before, known := names[alias]; {
	case alias == "" || name == "":
		return errors.New("the alias or the name is empty")
	case !utf8.ValidString(alias + name):
		return errors.New("the names are not valid UTF-8: save the file as CSV in UTF-8")
	case strings.ContainsFunc(name, func(char rune) bool { return char < ' ' }):
		return errors.New("the name holds a control character")
	case known && before != name:
		return fmt.Errorf("%.40q is an alias of both %.40q and %.40q", alias, before, name)
	case len(names) == 0 && strings.EqualFold(alias, "name") && strings.EqualFold(name, "alias"):
		return errors.New("the columns must be alias,name, in that order")
	case alias == name, len(names) == 0 && strings.EqualFold(alias, "alias") && strings.EqualFold(name, "name"):
	default:
		names[alias] = name
	}
	return nil
}

// followAliases resolves a name that is itself an alias.
func followAliases(path string, names map[string]string) error {
	for alias := range names {
		chain := []string{alias}
		for name, isAlias := names[alias]; isAlias; name, isAlias = names[name] {
			if chain = append(chain, name); len(chain) > len(names)+1 {
				return &InputError{Source: path, Reason: fmt.Sprintf("the aliases go round in a circle, through %.40q", name)}
			}
		}
		for _, name := range chain[:len(chain)-1] {
			names[name] = chain[len(chain)-1]
		}
	}
	return nil
}
