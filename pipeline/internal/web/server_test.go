package web

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/showdown/showdown/engine"
	"github.com/showdown/showdown/pipeline/internal/key"
	"github.com/showdown/showdown/pipeline/internal/page"
	"github.com/showdown/showdown/pipeline/internal/query"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func boardOf(t *testing.T, names ...string) *page.Board {
	rules, _ := engine.Lookup("suitless")
	q, err := query.New(query.Question{Rules: rules, Flags: query.Flags{Columns: []string{"place", "name"}}})
	must(t, err)
	var rows []key.Record
	for i, name := range names {
		rows = append(rows, key.Record{Fields: []byte(name), Class: 1, Place: int64(i + 1)})
	}
	return page.NewBoard(page.Subject{Output: q.Output(query.Findings{})}, rows, []page.Lead{{Rows: 1}})
}

func start(t *testing.T, config Config) *Server {
	config.Address = "127.0.0.1:0"
	s, err := Listen(config)
	must(t, err)
	t.Cleanup(s.Close)
	s.Show(boardOf(t), 0, page.Omissions{})
	return s
}

func ask(t *testing.T, s *Server, method, path string) *http.Response {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, s.URL()+path, nil)
	must(t, err)
	reply, err := http.DefaultClient.Do(request)
	must(t, err)
	t.Cleanup(func() { _ = reply.Body.Close() })
	return reply
}

func TestRoutes(t *testing.T) {
	var down atomic.Bool
	s := start(t, Config{MaxViewers: 4, Healthy: func() bool { return !down.Load() }})
	check := func(method, path string, status int, part string) {
		t.Helper()
		reply := ask(t, s, method, path)
		body, err := io.ReadAll(reply.Body)
		must(t, err)
		if reply.StatusCode != status || !strings.Contains(string(body), part) || !strings.HasPrefix(reply.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s /%s: %s\n%s", method, path, reply.Status, body)
		}
	}
	check("GET", "", 200, "No hand yet")
	check("GET", "board.json", 200, `"read":0,"rows":[]}`)
	s.Show(boardOf(t, "<b>amy", "bo"), 2, page.Omissions{})
	s.Show(nil, 7, page.Omissions{})
	check("GET", "?page=-3&window=x&%", 200, "&lt;b&gt;amy")
	check("GET", "board.json", 200, `"read":7,"rows":[{"place":1,"name":"<b>amy"},{"place":2,"name":"bo"}]}`)
	s.Show(nil, 7, page.NewOmissions(2, []string{"/private/folder/<notes>.txt"}, []string{"a.csv"}))
	check("GET", "", 200, ">2 bad records were skipped; &lt;notes&gt;.txt cannot be read, and is left out; the end of a.csv is half written or bad, and waits for more text.<")
	check("POST", "board.json", 405, "")
	check("GET", "other", 404, "")
	check("GET", "healthz", 200, "ok")
	down.Store(true)
	check("GET", "healthz", 503, "cannot be reached")
}

func TestAViewerThatDoesNotReadHoldsUpNobody(t *testing.T) {
	s := start(t, Config{MaxViewers: 2})
	stalled, events := ask(t, s, "GET", "events"), bufio.NewReader(ask(t, s, "GET", "events").Body)
	if reply := ask(t, s, "GET", "events"); reply.StatusCode != http.StatusServiceUnavailable {
		t.Errorf("a viewer past the limit gets %s", reply.Status)
	}
	large := boardOf(t, strings.Repeat("x", 1<<20))
	for read := range int64(30) { // far more than a socket holds
		var line []byte
		for !bytes.HasPrefix(line, []byte("data: ")) { // A slow machine gets a heartbeat too.
			var err error
			line, err = events.ReadBytes('\n')
			must(t, err)
		}
		var event struct{ Read int64 }
		if must(t, json.Unmarshal(line[len("data: "):], &event)); event.Read != read {
			t.Fatalf("got event %d, want %d", event.Read, read)
		}
		s.Show(large, read+1, page.Omissions{})
	}
	must(t, stalled.Body.Close())
	for ask(t, s, "GET", "events").StatusCode != http.StatusOK { // its place is free again
		time.Sleep(10 * time.Millisecond)
	}
}
