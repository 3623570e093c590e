// Package xlsx reads and writes Excel workbooks, which are zip archives of XML.
//
// A sheet is streamed in both directions. While one is read, only the workbook's
// shared strings and the ranges of merged cells are held in memory, and a chunk is the XML of some whole rows.
// Cells are read by their stored values, so nothing depends on a locale.
//
// Read text.go, workbook.go, cell.go, merged.go, sheet.go, sheets.go and read.go in that order.
// write.go stands alone.
package xlsx

import "github.com/showdown/showdown/codec/internal/format"

// Format is the workbook of Excel 2007 and later.
var Format = format.Format{
	Name: "xlsx", Extensions: []string{".xlsx"}, Traits: format.Binary,
	ReadFile: open, NewWriter: newWriter,
}
