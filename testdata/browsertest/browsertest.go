// Package browsertest drives a headless Chromium, for the tests of pages.
package browsertest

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

// A Browser is one tab of a headless Chromium, driven over the DevTools pipe.
type Browser struct {
	t       *testing.T
	in      *os.File
	out     *bufio.Reader
	session string
	calls   int
	// Requests has each address that the page asked for, and Complaints its errors and warnings.
	Requests, Complaints []string
}

// An Object holds the parameters of a DevTools command.
type Object = map[string]any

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

// New starts a browser that ends with the test. It skips the test if there is none.
func New(t *testing.T) *Browser {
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

	b := &Browser{t: t, in: in, out: bufio.NewReader(out)}
	var tab struct{ TargetID, SessionID string }
	b.Call("Target.createTarget", Object{"url": "about:blank"}, &tab)
	b.Call("Target.attachToTarget", Object{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	for _, domain := range []string{"Runtime", "Log", "Network"} {
		b.Call(domain+".enable", Object{}, nil)
	}
	b.Call("Emulation.setDeviceMetricsOverride", Object{"width": 1280, "height": 760, "deviceScaleFactor": 1, "mobile": false}, nil)
	return b
}

// Call sends a command and waits for its result, noting the events on the way.
func (b *Browser) Call(method string, params Object, result any) {
	b.t.Helper()
	b.calls++
	command := Object{"id": b.calls, "method": method, "params": params}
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
			b.Requests = append(b.Requests, message.Params.Request.URL)
		case message.Method == "Runtime.exceptionThrown" || strings.Contains(message.Params.Entry.Text, "INVALID"):
			b.Complaints = append(b.Complaints, string(text))
		case message.ID == b.calls:
			if result != nil {
				must(b.t, json.Unmarshal(message.Result, result))
			}
			return
		}
	}
}

// Eval returns the value of an expression, once that has settled, as text.
func (b *Browser) Eval(format string, args ...any) string {
	b.t.Helper()
	var answer struct {
		Result           struct{ Value any }
		ExceptionDetails json.RawMessage
	}
	expression := fmt.Sprintf(format, args...)
	b.Call("Runtime.evaluate", Object{"expression": expression, "returnByValue": true, "awaitPromise": true}, &answer)
	if answer.ExceptionDetails != nil {
		b.t.Fatalf("%.80s: %s", expression, answer.ExceptionDetails)
	}
	return fmt.Sprint(answer.Result.Value)
}

// Settle waits until the page has nothing left to draw.
func (b *Browser) Settle() {
	b.t.Helper()
	for b.Eval(`document.body?.ariaBusy`) != "false" {
		time.Sleep(20 * time.Millisecond)
	}
}

// Open loads a file, and waits until it is drawn.
func (b *Browser) Open(path string) {
	b.t.Helper()
	b.Eval(`document.body.ariaBusy = true`)
	b.Call("Page.navigate", Object{"url": (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()}, nil)
	b.Settle()
}

// Mouse sends an event at a fraction of the way across and down an element.
func (b *Browser) Mouse(kind, selector string, across, down float64, more Object) {
	b.t.Helper()
	var x, y float64
	_, err := fmt.Sscan(b.Eval(`{
		const box = document.querySelector(%q).getBoundingClientRect();
		[box.x + box.width * %v, box.y + box.height * %v].join(" ")
	}`, selector, across, down), &x, &y)
	must(b.t, err)
	more["type"], more["x"], more["y"] = kind, x, y
	b.Call("Input.dispatchMouseEvent", more, nil)
}

// Drag presses the mouse at one place in an element, and lets go at another.
func (b *Browser) Drag(selector string, from, to [2]float64) {
	b.t.Helper()
	b.Mouse("mousePressed", selector, from[0], from[1], Object{"button": "left", "buttons": 1, "clickCount": 1})
	if from != to {
		b.Mouse("mouseMoved", selector, to[0], to[1], Object{"button": "left", "buttons": 1})
	}
	b.Mouse("mouseReleased", selector, to[0], to[1], Object{"button": "left", "clickCount": 1})
	b.Settle()
}

// Click clicks the middle of an element.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	b.Drag(selector, [2]float64{0.5, 0.5}, [2]float64{0.5, 0.5})
}

// Text returns the text that an element shows.
func (b *Browser) Text(selector string) string {
	b.t.Helper()
	return b.Eval(`document.querySelector(%q).innerText`, selector)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
