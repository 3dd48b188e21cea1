package page

import (
	"errors"
	"strings"
	"testing"
)

// The browser's tests put a frame's page together in this way, since no command writes one.
func TestAFramesPageIsAnEmptyOneWithOneMoreScript(t *testing.T) {
	var empty, framed strings.Builder
	if err := errors.Join(Write(&empty, "hzsh", ""), WriteFrame(&framed)); err != nil {
		t.Fatal(err)
	}
	want := strings.Replace(empty.String(), "</body>", "<script>\n"+asset("frame.js")+"</script>\n</body>", 1)
	if framed.String() != want {
		t.Error("the frame's page differs in more than frame.js")
	}
}
