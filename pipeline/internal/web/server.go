// Package web serves a live board: its page, its JSON, its events, and its health.
//
// It only reads. The ranking hands over each state and never waits for a viewer, and a
// slow viewer skips to the latest state.
//
// Read server.go, state.go and events.go in that order.
package web

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/showdown/showdown/pipeline/internal/fault"
	"github.com/showdown/showdown/pipeline/internal/hosts"
	"github.com/showdown/showdown/pipeline/internal/page"
)

const (
	readTimeout  = 10 * time.Second
	writeTimeout = 15 * time.Second // for one reply, or one event
	idleTimeout  = 15 * time.Second
)

// Config describes a server.
type Config struct {
	Address string
	// AllowHost is the names to answer to, beside the names of loopback.
	AllowHost []string
	// MaxViewers is how many may take events at once. There may be twice as many connections.
	MaxViewers int
	Healthy    func() bool
	Metrics    http.Handler // may be nil
}

// A Server listens from the start, and answers from the first call of Show.
type Server struct {
	config      Config
	listener    net.Listener
	http        *http.Server
	latest      atomic.Pointer[state]
	ended       atomic.Bool
	viewers     atomic.Int64
	connections atomic.Int64
}

// Listen returns a server that has nothing to show yet.
func Listen(config Config) (*Server, error) {
	if _, err := net.ResolveTCPAddr("tcp", config.Address); err != nil {
		return nil, fault.Usagef("Listen", "--listen takes HOST:PORT, such as 127.0.0.1:8080: %v", err)
	}
	allowed, err := hosts.Parse(config.AllowHost)
	if err != nil {
		return nil, fault.AsUsage(err)
	}
	listener, err := net.Listen("tcp", config.Address)
	if err != nil {
		return nil, fmt.Errorf("--listen: %w", err)
	}
	s := &Server{config: config, listener: listener}
	s.http = &http.Server{
		Handler: allowed.Guard(listener.Addr(), s.routes()), ConnState: s.limitConnections, ErrorLog: log.New(io.Discard, "", 0), MaxHeaderBytes: 16 << 10,
		ReadTimeout: readTimeout, WriteTimeout: writeTimeout, IdleTimeout: idleTimeout,
	}
	return s, nil
}

// URL returns the address of the page.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" }

// Close ends all connections.
func (s *Server) Close() {
	_ = s.http.Close() // viewers notice by themselves
	_ = s.listener.Close()
}

func (s *Server) limitConnections(conn net.Conn, state http.ConnState) {
	const spare = 16 // for probes
	switch state {
	case http.StateNew:
		if s.connections.Add(1) > int64(2*s.config.MaxViewers+spare) {
			_ = conn.Close()
		}
	case http.StateClosed:
		s.connections.Add(-1)
	}
}

func (s *Server) routes() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", s.servePage)
	routes.HandleFunc("GET /board.json", s.serveJSON)
	routes.HandleFunc("GET /events", s.serveEvents)
	routes.HandleFunc("GET /status", s.serveStatus)
	routes.HandleFunc("GET /healthz", s.serveHealth)
	if s.config.Metrics != nil {
		routes.Handle("GET /metrics", s.config.Metrics)
	}
	policy := page.Policy()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		routes.ServeHTTP(w, r)
	})
}

// A failed write means that the viewer has left, so the handlers do not report one.

func (s *Server) servePage(w http.ResponseWriter, r *http.Request) {
	page, err := s.latest.Load().pages.get(r.URL.RawQuery)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write(page)
}

func (s *Server) serveJSON(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_ = s.latest.Load().writeJSON(w, "", "\n")
}

// serveStatus tells the page whether to fetch itself again. The page does not take events: a browser
// has six connections to a server, and each window would keep one of them.
func (s *Server) serveStatus(w http.ResponseWriter, _ *http.Request) {
	ended := s.ended.Load() // first, so that the state is then the last
	now := s.latest.Load()
	w.Header().Set("Content-Type", "application/json")
	_, _ = fmt.Fprintf(w, `{"version":%d,"read":%d,"healthy":%t,"ended":%t,"now":%d}`, now.pages.version, now.read, s.config.Healthy(), ended, time.Now().UnixMilli())
}

func (s *Server) serveHealth(w http.ResponseWriter, _ *http.Request) {
	if !s.config.Healthy() {
		http.Error(w, "a source cannot be reached", http.StatusServiceUnavailable)
		return
	}
	_, _ = io.WriteString(w, "ok\n")
}
