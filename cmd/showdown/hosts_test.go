//go:build unix

package main

import (
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
)

func TestLoopbackAnswersOnlyToItsOwnNames(t *testing.T) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	metrics := free.Addr().String()
	must(t, free.Close())
	board := startBoard(t, "127.0.0.1:0", "--top", "1", "--allow-host", "wall.example", "--allow-host", "proxy", "--metrics-addr", metrics, t.TempDir())
	for _, url := range []string{board.url, board.url + "board.json", board.url + "events", board.url + "metrics", "http://" + metrics + "/metrics"} {
		for host, want := range map[string]int{"localhost:1": 200, "wall.example": 200, "proxy:80": 200, "other.example": 403} {
			request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
			must(t, err)
			request.Host = host
			reply, err := http.DefaultClient.Do(request)
			must(t, err)
			if reply.StatusCode != want {
				t.Errorf("%s as %s: %s", url, host, reply.Status)
			} else if want != http.StatusOK {
				if body, _ := io.ReadAll(reply.Body); !strings.Contains(string(body), "--allow-host") {
					t.Errorf("the refusal is %q", body)
				}
			}
			must(t, reply.Body.Close())
		}
	}
}
