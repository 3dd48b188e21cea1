package render

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// A browser is one tab of a headless Chromium, driven over the DevTools pipe.
type browser struct {
	t       *testing.T
	in      *os.File
	out     *bufio.Reader
	session string
	calls   int
	// requests has each address that the page asked for, and complaints its errors and warnings.
	requests, complaints []string
}

type object = map[string]any

func findBrowser(t *testing.T) string {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("a browser is not started with -short, or where its pipe cannot be passed")
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("no Chromium on the PATH")
	return ""
}

func newBrowser(t *testing.T) *browser {
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	cmd := exec.CommandContext(ctx, findBrowser(t), args...)
	theirIn, in, err := os.Pipe()
	must(t, err)
	out, theirOut, err := os.Pipe()
	must(t, err)
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	must(t, cmd.Start())
	theirIn.Close()
	theirOut.Close()
	t.Cleanup(func() {
		in.Close() // at which it leaves
		cmd.Wait()
		out.Close()
		cancel()
	})

	b := &browser{t: t, in: in, out: bufio.NewReader(out)}
	var tab struct{ TargetID, SessionID string }
	b.call("Target.createTarget", object{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	for _, domain := range []string{"Runtime", "Log", "Network"} {
		b.call(domain+".enable", object{}, nil)
	}
	b.call("Emulation.setDeviceMetricsOverride", object{"width": 1280, "height": 760, "deviceScaleFactor": 1, "mobile": false}, nil)
	return b
}

// call sends a command and waits for its result, noting the events on the way.
func (b *browser) call(method string, params object, result any) {
	b.t.Helper()
	b.calls++
	command := object{"id": b.calls, "method": method, "params": params}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	text, err := json.Marshal(command)
	must(b.t, err)
	_, err = b.in.Write(append(text, 0))
	must(b.t, err)
	for {
		text, err := b.out.ReadBytes(0)
		must(b.t, err)
		var message struct {
			ID            int
			Method        string
			Result, Error json.RawMessage
			Params        struct {
				Request struct{ URL string }
				Entry   struct{ Text string }
			}
		}
		must(b.t, json.Unmarshal(text[:len(text)-1], &message))
		switch {
		case message.Error != nil:
			b.t.Fatalf("%s: %s", method, message.Error)
		case message.Method == "Network.requestWillBeSent":
			b.requests = append(b.requests, message.Params.Request.URL)
		case message.Method == "Runtime.exceptionThrown" || strings.Contains(message.Params.Entry.Text, "INVALID"):
			b.complaints = append(b.complaints, string(text))
		case message.ID == b.calls:
			if result != nil {
				must(b.t, json.Unmarshal(message.Result, result))
			}
			return
		}
	}
}

// eval returns the value of an expression, once that has settled, as text.
func (b *browser) eval(format string, args ...any) string {
	b.t.Helper()
	var answer struct {
		Result           struct{ Value any }
		ExceptionDetails json.RawMessage
	}
	expression := fmt.Sprintf(format, args...)
	b.call("Runtime.evaluate", object{"expression": expression, "returnByValue": true, "awaitPromise": true}, &answer)
	if answer.ExceptionDetails != nil {
		b.t.Fatalf("%.80s: %s", expression, answer.ExceptionDetails)
	}
	return fmt.Sprint(answer.Result.Value)
}

// settle waits until the page has nothing left to draw.
func (b *browser) settle() {
	b.t.Helper()
	for b.eval(`document.body?.ariaBusy`) != "false" {
		time.Sleep(20 * time.Millisecond)
	}
}

func (b *browser) open(path string) {
	b.t.Helper()
	b.eval(`document.body.ariaBusy = true`)
	b.call("Page.navigate", object{"url": (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()}, nil)
	b.settle()
}

// mouse sends an event at a fraction of the way across and down an element.
func (b *browser) mouse(kind, selector string, across, down float64, more object) {
	b.t.Helper()
	var x, y float64
	_, err := fmt.Sscan(b.eval(`{
		const box = document.querySelector(%q).getBoundingClientRect();
		[box.x + box.width * %v, box.y + box.height * %v].join(" ")
	}`, selector, across, down), &x, &y)
	must(b.t, err)
	more["type"], more["x"], more["y"] = kind, x, y
	b.call("Input.dispatchMouseEvent", more, nil)
}

// drag presses the mouse at one place in an element, and lets go at another.
func (b *browser) drag(selector string, from, to [2]float64) {
	b.t.Helper()
	b.mouse("mousePressed", selector, from[0], from[1], object{"button": "left", "buttons": 1, "clickCount": 1})
	if from != to {
		b.mouse("mouseMoved", selector, to[0], to[1], object{"button": "left", "buttons": 1})
	}
	b.mouse("mouseReleased", selector, to[0], to[1], object{"button": "left", "clickCount": 1})
	b.settle()
}

func (b *browser) click(selector string) {
	b.t.Helper()
	b.drag(selector, [2]float64{0.5, 0.5}, [2]float64{0.5, 0.5})
}

func (b *browser) text(selector string) string {
	b.t.Helper()
	return b.eval(`document.querySelector(%q).innerText`, selector)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
