package tail

import (
	"hash/crc32"
	"maps"
	"slices"
	"time"

	"github.com/showdown/showdown/codec/record"
	"github.com/showdown/showdown/pipeline/internal/disk"
)

// Marks is how far the files that a job follows have been read. Paths are quoted, since they need not be UTF-8.
type Marks struct {
	Known map[string]Mark `json:"known,omitempty"`
	// Lost has the files whose path is gone or has other content, the oldest first. They may turn up under another path.
	Lost []Mark `json:"lost,omitempty"`
}

// A Mark is how far one file has been read. The file is known by its content, which
// outlasts a rename, a copy and a restart.
type Mark struct {
	Position record.Position `json:"position"`
	Start    fingerprint     `json:"start"`
	// Sum and Records stand for the bytes and the records that were read. The marks of version 1 have neither.
	Sum     disk.Checksum `json:"sum,omitzero"`
	Records *recordPrint  `json:"records,omitempty"`
	// OpenLine means that the last line was taken without its line feed, so more text on it changes a record.
	OpenLine bool `json:"open_line,omitempty"`
	// Name is the file's first, which tells its format. A member has the path of its archive here, except in version 1.
	Name    string `json:"name,omitempty"`
	History bool   `json:"history,omitempty"`
	// Rewritten means that other content at its path is likely to repeat its records.
	Rewritten bool `json:"rewritten,omitempty"`
	// Rotated means that it has left the inputs, and is still followed.
	Rotated   bool `json:"rotated,omitempty"`
	InArchive bool `json:"in_archive,omitempty"`

	// Left is the input path that the file has left, until it is settled what the content that follows it there is.
	Left string `json:"left,omitempty"`
	// Vacated means that the path was then empty or gone.
	Vacated bool `json:"vacated,omitempty"`
	leftAt  time.Time
}

// Clone returns a copy that later reading does not change.
func (m *Marks) Clone() Marks {
	clone := Marks{maps.Clone(m.Known), slices.Clone(m.Lost)}
	for key, mark := range clone.Known {
		mark.Records = mark.Records.clone()
		clone.Known[key] = mark
	}
	for i := range clone.Lost {
		clone.Lost[i].Records = clone.Lost[i].Records.clone()
	}
	return clone
}

func (m *Marks) set(key string, mark Mark) {
	if m.Known == nil {
		m.Known = make(map[string]Mark)
	}
	m.Known[key] = mark
}

// takeOver notes that no file which has left a path has a bearing on what is there now.
func (m *Marks) takeOver(key string) {
	for i := range m.Lost {
		if m.Lost[i].Left == key {
			m.Lost[i].Left = ""
		}
	}
	for at, mark := range m.Known {
		if mark.Left == key {
			mark.Left = ""
			m.Known[at] = mark
		}
	}
}

// A fingerprint stands for the first Size bytes of a file, by the CRC-32C of each end. It is quick to compare.
type fingerprint struct {
	Size int64  `json:"size"`
	Head uint32 `json:"head"`
	Tail uint32 `json:"tail"`
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)
