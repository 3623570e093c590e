package web

import (
	"bytes"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/showdown/showdown/pipeline/internal/page"
)

// A state is what all viewers see at one time.
type state struct {
	updated time.Time
	read    int64
	pages   *pages
	// replaced is closed once there is a later state.
	replaced chan struct{}
}

// Show makes a board the current one. If it is nil, the rows stay as they are. One goroutine may call it.
func (s *Server) Show(board *page.Board, read int64, omissions page.Omissions) {
	before, now := s.latest.Load(), time.Now()
	next := &state{updated: now, read: read, replaced: make(chan struct{})}
	switch {
	case board != nil:
		next.pages = &pages{board: board, omissions: omissions, version: now.UnixMicro()}
	case omissions != before.pages.omissions:
		next.pages = &pages{board: before.pages.board, omissions: omissions, version: now.UnixMicro()}
	case read != before.read:
		next.pages = before.pages
	default:
		return
	}
	s.latest.Store(next)
	if before != nil {
		close(before.replaced)
	} else {
		go func() { _ = s.http.Serve(s.listener) }() // it returns only once closed
	}
}

// End tells viewers that no more states will come.
func (s *Server) End() { s.ended.Store(true) }

// writeJSON writes one line, between two texts.
func (s *state) writeJSON(w io.Writer, before, after string) error {
	_, err := fmt.Fprintf(w, `%s{"updated":"%s","read":%d,"rows":`, before, s.updated.UTC().Format("2006-01-02T15:04:05.000Z07:00"), s.read)
	if err == nil {
		_, err = w.Write(s.pages.board.JSON)
	}
	if err == nil {
		_, err = io.WriteString(w, "}"+after)
	}
	return err
}

// pages draws the pages of one board. Viewers that ask in the same second share the work, and
// all together take at most one core from the ranking.
type pages struct {
	board     *page.Board
	omissions page.Omissions
	version   int64

	mu      sync.Mutex
	second  int64
	byQuery map[string][]byte
}

func (p *pages) get(query string) ([]byte, error) {
	const maxKept = 16
	p.mu.Lock()
	defer p.mu.Unlock()
	if now := time.Now().Unix(); now != p.second || len(p.byQuery) == maxKept {
		p.second, p.byQuery = now, make(map[string][]byte)
	}
	if p.byQuery[query] == nil {
		var page bytes.Buffer
		if err := p.board.Write(&page, p.second, p.omissions, query); err != nil {
			return nil, err
		}
		p.byQuery[query] = page.Bytes()
	}
	return p.byQuery[query], nil
}
