package xlsx

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"embed"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strconv"
	"time"
	"unicode/utf16"

	"github.com/showdown/showdown/codec/column"
	"github.com/showdown/showdown/codec/internal/format"
	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/codec/value"
)

// template is every part of a written workbook but its sheet.
//
//go:embed all:template
var template embed.FS

// The styles of the template.
const (
	plainStyle = iota
	headerStyle
	dateStyle
	timeStyle
)

const sheetStart = xml.Header + `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">` +
	`<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>`

// A writer puts text in its cell, where it can never be a formula, and takes no memory.
type writer struct {
	out     format.Output
	archive *zip.Writer
	sheet   *bufio.Writer // which keeps its first error
	letters []string      // of each column
	rows    int
	row     bytes.Buffer
	err     error // the first
}

func newWriter(out format.Output, file io.Writer) *format.BlockWriter {
	w := &writer{out: out, archive: zip.NewWriter(file)}
	w.err = w.begin()
	return format.InOrder(w.write, w.close)
}

func (w *writer) begin() error {
	if len(w.out.Columns) > maxColumns {
		return record.Refuse("Columns", "a sheet holds at most %d columns: name fewer --columns", maxColumns)
	}
	parts, _ := fs.Sub(template, "template") // it is there
	err := fs.WalkDir(parts, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, _ := fs.ReadFile(parts, name)
		part, err := w.archive.Create(name)
		if err == nil {
			_, err = part.Write(content)
		}
		return err
	})
	if err != nil {
		return err
	}
	part, err := w.archive.Create("xl/worksheets/sheet1.xml")
	if err != nil {
		return err
	}
	w.sheet = bufio.NewWriterSize(part, 64<<10)
	w.row.WriteString(sheetStart + "<cols>")
	for i, heading := range w.out.Columns {
		w.letters = append(w.letters, lettersOf(i))
		fmt.Fprintf(&w.row, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, widthOf(&heading))
	}
	w.row.WriteString("</cols><sheetData>")
	return w.writeRow(w.out.Labels(), func(_ *column.Heading, label []byte) error { return w.addText(label, headerStyle) })
}

func lettersOf(column int) string {
	if column < 0 {
		return ""
	}
	return lettersOf(column/26-1) + string(rune('A'+column%26))
}

func widthOf(heading *column.Heading) int {
	width := 26
	if heading.IsNumber() || heading.Type == value.Bool {
		width = 10
	}
	return max(width, min(len(heading.Label)+2, 60))
}

// write does all of its work in order, since the sheet is one compressed stream.
func (w *writer) write(rows *column.Batch) error {
	for cells := range rows.EachRow() {
		if w.err == nil {
			w.err = w.writeRow(cells, w.addCell)
		}
	}
	return w.err
}

func (w *writer) writeRow(cells [][]byte, add func(*column.Heading, []byte) error) error {
	if w.rows == maxRows {
		return record.Refuse("Top", "a sheet holds at most %d rows below its header: keep fewer with --top, or write CSV or Parquet", maxRows-1)
	}
	w.rows++
	number := strconv.Itoa(w.rows)
	w.row.WriteString(`<row r="` + number + `">`)
	for i, cell := range cells {
		if len(cell) == 0 {
			continue
		}
		w.row.WriteString(`<c r="` + w.letters[i] + number + `"`)
		if err := add(&w.out.Columns[i], cell); err != nil {
			return err
		}
	}
	w.row.WriteString("</row>")
	_, err := w.row.WriteTo(w.sheet)
	return err
}

// addCell falls back on text for a value that Excel would change.
func (w *writer) addCell(heading *column.Heading, cell []byte) error {
	switch heading.Type {
	case value.Bool:
		w.addValue(` t="b"`, map[bool]string{false: "0", true: "1"}[string(cell) == "true"])
		return nil
	case value.Number, value.Float:
		if fitsNumber(cell, heading.Type) {
			w.addValue("", string(cell))
			return nil
		}
	case value.Date, value.Time, value.LocalTime:
		if days, ok := daysOf(cell, heading.Type, w.out.Zone); ok {
			style := timeStyle
			if heading.Type == value.Date {
				style = dateStyle
			}
			w.addValue(fmt.Sprintf(` s="%d"`, style), strconv.FormatFloat(days, 'f', -1, 64))
			return nil
		}
	}
	return w.addText(cell, plainStyle)
}

func (w *writer) addValue(attribute, text string) {
	w.row.WriteString(attribute + "><v>" + text + "</v></c>")
}

func fitsNumber(cell []byte, kind value.Type) bool {
	exact, isNumber := value.ReadDecimal(cell)
	number, err := strconv.ParseFloat(string(cell), 64)
	if !isNumber || err != nil || kind == value.Float {
		return isNumber && err == nil
	}
	kept, _ := value.ReadDecimal(strconv.AppendFloat(nil, number, 'e', maxDigits-1, 64))
	return exact.Compare(&kept) == 0
}

// daysOf gives the time on a clock in the zone, since a workbook has none.
func daysOf(cell []byte, kind value.Type, zone *time.Location) (days float64, ok bool) {
	at, err := kind.ParseTime(cell)
	if kind == value.Time {
		_, offset := at.In(zone).Zone()
		at = at.Add(time.Duration(offset) * time.Second)
	}
	const march1900 = 61
	days = float64(at.UnixMilli()-epoch1900.UnixMilli()) / millisPerDay
	return days, err == nil && days >= march1900 && math.Floor(days) <= lastDay
}

func (w *writer) addText(text []byte, style int) error {
	if len(text) > maxChars && len(utf16.Encode(bytes.Runes(text))) > maxChars {
		return record.Refuse("", "a cell of row %d is longer than Excel's %d characters: leave its column out, or write CSV or Parquet", w.rows, maxChars)
	}
	w.row.WriteString(` s="` + strconv.Itoa(style) + `" t="inlineStr"><is><t xml:space="preserve">`)
	err := xml.EscapeText(&w.row, escape(text))
	w.row.WriteString("</t></is></c>")
	return err
}

func (w *writer) close() error {
	if w.err != nil {
		return w.err
	}
	_, err := w.sheet.WriteString("</sheetData></worksheet>")
	return cmp.Or(err, w.sheet.Flush(), w.archive.Close())
}
