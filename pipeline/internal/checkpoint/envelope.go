package checkpoint

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/showdown/showdown/pipeline/internal/disk"
	"github.com/showdown/showdown/pipeline/internal/location"
)

// The JSON files are {"version":V,"crc32c":N,"content":…} and a line feed. Their
// content is streamed, since it may list millions of inputs.
const envelopeEnd = "}\n"

// save replaces a file, durably. It calls write twice, and first for the checksum.
func (f *Folder) save(name string, version int, write func(content io.Writer) error) error {
	checksum := new(disk.Checksum)
	if err := write(checksum); err != nil {
		return err
	}
	file, err := disk.Replace(f.fsys, filepath.Join(f.dir, name))
	if err != nil {
		return err
	}
	return location.CommitAfter(file, func() error {
		_, headErr := fmt.Fprintf(file, `{"version":%d,"crc32c":%d,"content":`, version, checksum.CRC)
		contentErr := write(file)
		_, endErr := io.WriteString(file, envelopeEnd)
		return errors.Join(headErr, contentErr, endErr)
	})
}

func writeJSON(w io.Writer, before string, value any) error {
	text, err := json.Marshal(value)
	if err == nil {
		_, err = w.Write(append([]byte(before), text...))
	}
	return err
}

// writeWithList writes an object whose last field is an empty list, and streams the items into that list.
func writeWithList[Item any](w io.Writer, object any, items iter.Seq2[Item, error]) error {
	const end = "]}"
	text, err := json.Marshal(object)
	if err != nil {
		return err
	}
	_, err = w.Write(text[:len(text)-len(end)])
	comma := ""
	for item, itemErr := range items {
		if err = errors.Join(err, itemErr, writeJSON(w, comma, item)); err != nil {
			return err
		}
		comma = ","
	}
	_, endErr := io.WriteString(w, end)
	return errors.Join(err, endErr)
}

// withoutErrors yields the items of a slice as a list that could have failed.
func withoutErrors[Item any](items []Item) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		slices.Values(items)(func(item Item) bool { return yield(item, nil) })
	}
}

// load checks a file that save wrote, and returns its content. That can be read
// until the folder is cleared or closed.
func (f *Folder) load(name string) (*io.SectionReader, error) {
	file, err := f.fsys.OpenFile(filepath.Join(f.dir, name), os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	f.open = append(f.open, file)
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	var version, want int64
	head := json.NewDecoder(io.NewSectionReader(file, 0, size))
	_, err = head.Token()
	err = errors.Join(err, readField(head, "version", &version))
	if version > Version {
		return nil, &NewerError{int(version)}
	}
	if err = errors.Join(err, readField(head, "crc32c", &want), readKey(head, "content")); err != nil {
		return nil, damagedUnlessIO(name, err)
	}
	start := head.InputOffset() + int64(len(":"))
	content, checksum := io.NewSectionReader(file, start, max(0, size-start-int64(len(envelopeEnd)))), new(disk.Checksum)
	if _, err := io.Copy(checksum, content); err != nil || int64(checksum.CRC) != want {
		return nil, damagedUnlessIO(name, err)
	}
	return content, nil
}

// decode returns a decoder from the start of some content.
func decode(content *io.SectionReader) *json.Decoder {
	return json.NewDecoder(io.NewSectionReader(content, 0, content.Size()))
}

func readKey(object *json.Decoder, key string) error {
	token, err := object.Token()
	if err == nil && token != key {
		err = fmt.Errorf("no key %s", key)
	}
	return err
}

func readField(object *json.Decoder, key string, value any) error {
	if err := readKey(object, key); err != nil {
		return err
	}
	return object.Decode(value)
}

func damagedUnlessIO(name string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure
	}
	return fmt.Errorf("%s is %w", name, ErrDamaged)
}
