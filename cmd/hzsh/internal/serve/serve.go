// Package serve shows a run in the browser, and updates it there after each edit.
// It is what --serve starts.
//
// The server listens on 127.0.0.1 only, and has two routes. / is a page with the
// viewer and no data. /events is a stream of server-sent events, each of which holds
// the whole state: the last run that succeeded, and the error of a later one, if any.
// So a browser that connects late, or misses an event, still ends up current.
package serve

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"hzsh/runtime/console"
	"hzsh/runtime/render"
)

// A Server shows a page on the loopback address, and keeps it up to date in
// the browsers that have it open.
type Server struct {
	listener net.Listener
	server   http.Server

	mu      sync.Mutex
	state   state
	changed chan struct{} // is closed and replaced at each change
}

// state is what a page shows. After a broken edit it has both the last good run
// and the error.
type state struct {
	Data  string `json:"data"` // from render.PageData
	Error string `json:"error"`
}

// Start starts a server on a port of 127.0.0.1, or with 0 on any that is free.
func Start(port uint16) (*Server, error) {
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

// Show replaces what the page shows, and leaves its camera where it is unless the run has moved.
func (s *Server) Show(ctx context.Context, o render.Options, subject render.Subject) error {
	data, err := render.PageData(ctx, o, subject)
	if err != nil {
		return err
	}
	s.change(func(now *state) { *now = state{Data: data} })
	return nil
}

// ShowError puts a message over what the page shows, until the next Show.
func (s *Server) ShowError(err error) {
	s.change(func(now *state) { now.Error = console.SafeLines(err.Error()) })
}

// change edits the state, and wakes the streams of events.
func (s *Server) change(edit func(*state)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit(&s.state)
	close(s.changed)
	s.changed = make(chan struct{})
}

// current returns the state, and a channel that is closed at its next change.
func (s *Server) current() (state, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state, s.changed
}

func (s *Server) page(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	_ = render.WriteLivePage(w) // it fails only if the browser has gone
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
