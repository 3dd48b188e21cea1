package serve

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"hzsh/runtime/render"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/browsertest"
	"hzsh/worldgen/feature"
	"hzsh/worldgen/geom"
	"hzsh/worldgen/jsontree"
)

func startServer(t *testing.T) *Server {
	s, err := Start(0)
	must(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

func showBlock(t *testing.T, s *Server, id string) {
	ws := workspace.New(workspace.Options{Vanilla: "none"})
	tree, err := jsontree.Parse("", []byte(`{"type": "simple_block", "to_place": {"id": "`+id+`"}}`))
	must(t, err)
	def, err := workspace.Resolver(ws.Registry).Codec().Decode(feature.Features, tree)
	must(t, err)
	w, err := worldspec.Spec{}.Build(ws)
	must(t, err)
	run, err := w.Place(t.Context(), def, workspace.PlaceOptions{
		RunOptions: workspace.RunOptions{Record: workspace.RecordEvents}, At: &geom.Pos{Y: 70},
	})
	must(t, err)
	must(t, s.Show(t.Context(), render.Options{}, render.OfRun(run)))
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

func TestServedPageRefreshesInPlace(t *testing.T) {
	b, s := browsertest.New(t), startServer(t)
	await := func(selector, text string) {
		t.Helper()
		b.Eval(`new Promise((done) => (function look() {
			document.querySelector(%q)?.textContent.includes(%q) ? done("") : setTimeout(look, 20);
		})())`, selector, text)
		b.Settle()
	}
	const camera = "JSON.stringify(hzsh.viewer.camera)"

	showBlock(t, s, "gold_block")
	b.Call("Page.navigate", browsertest.Object{"url": s.URL()}, nil)
	await("#legend", "gold_block")
	first := b.Eval(camera)
	b.Drag("#stage", [2]float64{0.4, 0.5}, [2]float64{0.6, 0.4})
	turned := b.Eval(camera)

	s.ShowError(errors.New("<b>broken</b>"))
	await("#error", "<b>broken</b>")
	showBlock(t, s, "iron_block")
	await("#legend", "iron_block")
	if now := b.Eval(camera); now != turned || now == first {
		t.Errorf("got the camera %s, want it left at %s", now, turned)
	}
	if message := b.Text("#error"); message != "" {
		t.Errorf("the error %q outlived the edit that mended it", message)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
