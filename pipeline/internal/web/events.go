package web

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"time"
)

// heartbeat is how often a viewer hears from the server if nothing changes. The page counts on it.
const heartbeat = 5 * time.Second

// serveEvents sends the JSON of each state. With rows=no it sends only what the page needs to know.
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
	control, brief := http.NewResponseController(w), r.URL.Query().Get("rows") == "no"
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	var sent chan struct{} // stands for a state, without keeping its rows in memory
	for {
		now := s.latest.Load()
		err := control.SetWriteDeadline(time.Now().Add(writeTimeout))
		if cmp.Or(err, s.writeEvent(w, now, brief, now.replaced == sent), control.Flush()) != nil {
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

func (s *Server) writeEvent(w io.Writer, now *state, brief, again bool) (err error) {
	switch {
	case brief:
		_, err = fmt.Fprintf(w, "data: {\"version\":%d,\"read\":%d,\"healthy\":%t,\"now\":%d}\n\n", now.pages.version, now.read, s.config.Healthy(), time.Now().UnixMilli())
	case again:
		_, err = io.WriteString(w, ":\n\n")
	default:
		err = now.writeJSON(w, "data: ", "\n\n")
	}
	return err
}
