package render

import (
	"bytes"
	"html"
	"strings"
	"testing"
)

// What a page does in a browser is tested in cmd/hzsh/web/tests.

func TestAPagesTitleStaysText(t *testing.T) {
	const markup = `</script><img src=x onerror="document.title='run'">`
	s := place(t, meadow(t), pos(8, ground+1, 8), totem)
	s.Title = markup
	var page bytes.Buffer
	must(t, writePage(t.Context(), &page, Options{}, s))
	if strings.Contains(page.String(), "<img") {
		t.Error("the title has become markup")
	}
	if got := strings.Count(page.String(), html.EscapeString(markup)); got != 2 {
		t.Errorf("got the title %d times, want it in the head and in the heading", got)
	}
}
