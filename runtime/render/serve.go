package render

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"hzsh/runtime/console"
	"hzsh/runtime/render/internal/page"
)

// A Server shows a page on the loopback address, and keeps it up to date in
// the browsers that have it open.
type Server struct {
	listener net.Listener
	server   http.Server

	mu      sync.Mutex
	showing showing
	changed chan struct{} // is closed and replaced at each change
}

// showing is what a page is told. After a broken edit it has both the last
// good run and the error.
type showing struct {
	Data  string `json:"data"`
	Error string `json:"error"`
}

// Serve starts a server on a port of 127.0.0.1, or with 0 on any that is free.
func Serve(port uint16) (*Server, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return nil, err
	}
	s := &Server{listener: listener, changed: make(chan struct{})}
	routes := http.NewServeMux()
	// The routes name their host, so that no web site reaches them by pointing its own name here.
	for _, host := range []string{"127.0.0.1", "localhost"} {
		routes.HandleFunc("GET "+host+"/{$}", s.page)
		routes.HandleFunc("GET "+host+"/events", s.events)
	}
	s.server = http.Server{Handler: routes, ReadHeaderTimeout: 10 * time.Second}
	go s.server.Serve(listener)
	return s, nil
}

// URL returns the page's address.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" }

// Close stops the server.
func (s *Server) Close() error { return s.server.Close() }

// Show replaces what the page shows, and leaves its camera where it is.
func (s *Server) Show(ctx context.Context, o Options, subject Subject) error {
	data, err := pageData(ctx, o, subject)
	if err == nil {
		s.change(func(now *showing) { *now = showing{Data: data} })
	}
	return err
}

// ShowError puts a message over what the page shows, until the next Show.
func (s *Server) ShowError(err error) {
	s.change(func(now *showing) { now.Error = console.SafeLines(err.Error()) })
}

func (s *Server) change(edit func(*showing)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit(&s.showing)
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *Server) current() (showing, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.showing, s.changed
}

func (s *Server) page(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	_ = page.WriteLive(w) // it fails only if the browser has gone
}

// events sends what is shown, now and after each change.
func (s *Server) events(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		now, changed := s.current()
		message, _ := json.Marshal(now) // strings always encode
		fmt.Fprintf(w, "data: %s\n\n", message)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}
