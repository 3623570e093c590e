package stream

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/showdown/showdown/codec/option"
)

// signatureSize covers every signature.
const signatureSize = 512

const pdf = "%PDF-1." // which goes on as text

const (
	unpack = "unpack it first"
	export = "export it as CSV, JSON Lines or Parquet"
	remove = "leave it out of the inputs"

	nameZip     = "give it as a file whose name ends in .zip or .xlsx"
	nameTar     = "give it as a file whose name ends in .tar, .tar.gz or .tar.zst"
	nameParquet = "name the file, and use --input-format parquet"
	nameAvro    = "give it a name that ends in .avro, or use --input-format avro"
)

// signatures identify the files that are often given in place of text.
var signatures = []struct {
	at         int
	magic      string
	kind, cure string
}{
	{0, "PAR1\x15", "a Parquet file", nameParquet},
	{0, "PK\x03\x04", "a zip archive or an Excel workbook", nameZip},
	{0, "\xd0\xcf\x11\xe0", "an Excel 97 workbook, or a locked one", "save it as CSV"},
	{0, "Obj\x01", "an Avro file", nameAvro},
	{0, "ORC", "an ORC file", export},
	{0, "ARROW1", "an Arrow file", export},
	{0, "SQLite format 3", "an SQLite database", export},
	{8, "DUCK", "a DuckDB database", export},
	{0, "\x1f\x8b", "gzip data inside compressed data", unpack},
	{4, "1AY&SY", "bzip2 data", unpack},
	{0, "\xfd7zXZ", "xz data", unpack},
	{0, "\x04\x22\x4d\x18", "LZ4 data", unpack},
	{0, "7z\xbc\xaf", "a 7-Zip archive", unpack},
	{0, "Rar!\x1a", "a RAR archive", unpack},
	{257, "ustar", "a tar archive", nameTar},
	{0, pdf, "a PDF document", remove},
	{0, "\x89PNG", "a PNG image", remove},
	{0, "\xff\xd8\xff", "a JPEG image", remove},
	{0, "GIF8", "a GIF image", remove},
	{0, "\x7fELF", "a program", remove},
}

// describeBinary says what some first bytes are, or nil if they may be text. A name
// can be spelled like most signatures, so those count only beside a control character.
func describeBinary(head []byte) error {
	isControl := func(char rune) bool { return char < ' ' && char != '\t' && char != '\n' && char != '\r' }
	for _, s := range signatures {
		if len(head) > s.at && bytes.HasPrefix(head[s.at:], []byte(s.magic)) &&
			(s.magic == pdf || !utf8.ValidString(s.magic) || bytes.ContainsFunc(head, isControl)) {
			return explainBinary(s.kind, s.cure)
		}
	}
	return nil
}

func explainBinary(kind, cure string) error {
	err := fmt.Errorf("this is %s, not text: %s", kind, cure)
	switch cure {
	case unpack, nameZip, nameTar:
		return packed{err}
	case nameParquet, nameAvro:
		return option.Errorf("InputFormat", "%w", err)
	}
	return err
}

// packed is the error for an archive or for compressed data.
type packed struct{ error }

// IsPacked reports whether the stream is an archive or compressed data, which may hold any file.
func (s *Stream) IsPacked() bool { return errors.As(s.Binary, new(packed)) }
