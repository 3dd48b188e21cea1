package serve

import (
	"net/http"
	"strings"
	"testing"
)

func startServer(t *testing.T) *Server {
	s, err := Start(0)
	must(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

func TestServerAnswersOnlyToLoopbackNames(t *testing.T) {
	s := startServer(t)
	if !strings.HasPrefix(s.URL(), "http://127.0.0.1:") {
		t.Fatalf("got the address %s, want a loopback one", s.URL())
	}
	for host, want := range map[string]int{"": http.StatusOK, "localhost:1": http.StatusOK, "other.example": http.StatusNotFound} {
		request, err := http.NewRequest("GET", s.URL(), nil)
		must(t, err)
		request.Host = host // only the header: the request goes to this test's server
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("host %q: got status %d, want %d", host, response.StatusCode, want)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
