package checkpoint

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/showdown/showdown/engine/deal"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/query"
	"github.com/showdown/showdown/pipeline/internal/total"
)

// This file opens the checkpoints of versions 1 and 2. They differ from today's in the findings, which are
// converted when the progress is loaded, and in the deals of reports, which are converted when their copies are dropped.

// BegunIn returns the version that began the job in a folder, which for a new job is [Version]. A job must go
// on making the keys that it began with, so its job file stays in that version however often it is resumed.
// Any fault of the folder is left for [Open] to report.
func BegunIn(dir string) (version int) {
	if _, err := os.Stat(filepath.Join(dir, Progress)); err != nil || dir == "" {
		return Version
	}
	job, err := os.Open(filepath.Join(dir, Job))
	if err != nil {
		return Version
	}
	defer job.Close()
	head := json.NewDecoder(job)
	if _, err = head.Token(); err != nil || readField(head, "version", &version) != nil || version < 1 {
		return Version
	}
	return min(version, Version)
}

// oldFindings had all in one map, where the start of a name told its kind.
type oldFindings struct {
	HasBoard bool `json:"has_board"`
	Found    map[string]struct {
		query.ColumnStats
		Bits uint64 `json:"bits"`
	} `json:"found"`
}

// migrateFindings adds the findings of an older progress file, if it is one.
func migrateFindings(content *io.SectionReader, tally, board *query.Findings) error {
	var old struct{ Tally, Board oldFindings }
	err := decode(content).Decode(&old)
	old.Tally.addTo(tally)
	old.Board.addTo(board)
	return err
}

func (old *oldFindings) addTo(found *query.Findings) {
	converted := query.Findings{HasBoard: old.HasBoard, Columns: make(map[string]query.ColumnStats)}
	for name, finding := range old.Found {
		kind, digits, _ := strings.Cut(name, " ")
		number, _ := strconv.Atoi(digits)
		switch parts := strings.SplitN(name, "\x00", 3); {
		case len(parts) == 3 && parts[0] == "":
			converted.NoteValue(parts[1], parts[2])
		case kind == "\talias":
			converted.Aliases.AddExact(number, finding.Bits)
		case kind == "\tcase":
			converted.Aliases.AddOtherCase(number, finding.Label)
		default:
			converted.Columns[name] = finding.ColumnStats
		}
	}
	found.Add(&converted)
}

// MigrateDeal returns the records in the key of a report's deal, whichever version stored it. The totals are nil for an audit.
//
// Version 1 stored a deal as one record under [key.ByDistinct]. That key begins with the same identity and precedence
// as today's, so it sorts beside the deal's other copies. Both older versions listed a deal's players in one field.
func MigrateDeal(records []key.Record, stored []byte, totals *total.Plan) []key.Record {
	if key.IsDeal(stored) {
		records = key.AppendDealRecords(records, stored)
	} else {
		r, _ := key.ByDistinct{BreaksTies: totals == nil}.Record(stored, nil)
		if records = append(records, r); totals != nil {
			records[0].Group = siteOfVersion1(key.DealIdentity(stored))
		}
	}
	if totals == nil || len(records) != 1 || bytes.IndexByte(records[0].Fields, key.Separator) >= 0 {
		return records
	}
	site, list := key.Unpack(records[0].Group), records[0].Fields
	records = records[:0]
	isGroup := true
	for item := range key.Items(list) {
		if isGroup {
			records = append(records, key.Record{Group: item, Class: 1})
		} else {
			records[len(records)-1].Fields = totals.AppendEntry(nil, migrateEntry(item, site, totals))
		}
		isGroup = !isGroup
	}
	return records
}

// siteOfVersion1 finds the site in an identity that is a site and a number. An identity that is a hash has none.
func siteOfVersion1(identity []byte) []byte {
	identity = identity[:len(identity)-len("\x02\x03\x01")] // the ends of its item and its field
	isHash := bytes.ContainsFunc(identity, func(char rune) bool { return char < ' ' || char == utf8.RuneError })
	if space := bytes.LastIndexByte(identity, ' '); space >= 0 && !isHash {
		return identity[:space]
	}
	return nil
}

// migrateEntry reads a name, a tournament or an id, and then flags, the net, the prize, its currency and the best hand.
func migrateEntry(old, site []byte, totals *total.Plan) *total.Entry {
	const showdown, collected, title, again, titleKnown, prizeKnown, hasID = 1, 2, 4, 8, 16, 32, 64
	fields := bytes.Split(old, []byte{key.Separator})
	tournament, data := key.Unpack(fields[1]), key.Unpack(fields[2])
	has := func(flag byte) bool { return data[0]&flag != 0 }
	net, netSize := binary.Varint(data[1:])
	prize, prizeSize := binary.Varint(data[1+netSize:])
	currency := data[1+netSize+prizeSize:]
	entry := &total.Entry{Name: fields[0], Site: site, Again: has(again)}
	if has(hasID) {
		entry.ID, tournament = tournament, nil
	}
	values := map[string]total.Value{
		"net": {Number: deal.Sum{Low: deal.Amount(net)}}, "prize": {Number: deal.Sum{Low: deal.Amount(prize)}},
		"dealt_in": total.Truth(true), "showdown": total.Truth(has(showdown)), "collected": total.Truth(has(collected)),
		"title": total.Truth(has(title)), "title_known": total.Truth(has(titleKnown)), "prize_known": total.Truth(has(prizeKnown) || prize != 0),
		"site": {Text: site}, "tournament": {Text: tournament}, "prize_currency": {Text: currency[1:][:currency[0]]}, "best": {Text: currency[1:][currency[0]:]},
	}
	for _, measure := range totals.Measures {
		entry.Values = append(entry.Values, values[measure.Column])
	}
	return entry
}
