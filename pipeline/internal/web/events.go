package web

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"time"
)

// heartbeat is how often a viewer hears from the server if nothing changes.
const heartbeat = 5 * time.Second

// serveEvents sends the JSON of each state.
func (s *Server) serveEvents(w http.ResponseWriter, r *http.Request) {
	defer s.viewers.Add(-1)
	if s.viewers.Add(1) > int64(s.config.MaxViewers) {
		w.Header().Set("Retry-After", "5")
		w.Header().Set("Connection", "close")
		http.Error(w, fmt.Sprintf("the board has its limit of %d viewers", s.config.MaxViewers), http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx holds events back
	if r.Method == http.MethodHead {
		return
	}
	control := http.NewResponseController(w)
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	var sent chan struct{} // stands for a state, without keeping its rows in memory
	for {
		now := s.latest.Load()
		err := control.SetWriteDeadline(time.Now().Add(writeTimeout))
		if cmp.Or(err, writeEvent(w, now, now.replaced == sent), control.Flush()) != nil {
			return
		}
		sent = now.replaced
		select {
		case <-sent:
		case <-beat.C:
		case <-r.Context().Done():
			return
		}
	}
}

func writeEvent(w io.Writer, now *state, again bool) error {
	if again {
		_, err := io.WriteString(w, ":\n\n")
		return err
	}
	return now.writeJSON(w, "data: ", "\n\n")
}
