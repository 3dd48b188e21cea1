package main

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A watched is hzsh running with --watch, in a folder of its own.
type watched struct {
	testing.TB
	dir   string
	lines chan string
}

const lampFile = "pack/data/lab/worldgen/feature/lamp.json"

func lamp(block string) string {
	return `{"type": "simple_block", "to_place": {"id": "` + block + `"}}`
}

func startWatching(t testing.TB, files map[string]string, args ...string) *watched {
	w := &watched{t, t.TempDir(), make(chan string, 1000)}
	w.save("pack/pack.mcmeta", `{"pack": {"description": "", "min_format": 121, "max_format": 121}}`)
	w.save(lampFile, lamp("gold_block"))
	for name, text := range files {
		w.save(name, text)
	}
	cmd := exec.CommandContext(t.Context(), "hzsh", args...)
	cmd.Dir, cmd.Env = w.dir, append(append(os.Environ(), "HZSH_VANILLA=none"), homeAt(w.dir)...)
	output, err := cmd.StdoutPipe()
	if cmd.Stderr = cmd.Stdout; err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // it is killed, which is an error
	go func() {
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			w.lines <- scanner.Text()
		}
		close(w.lines)
	}()
	return w
}

// save replaces a file by renaming another over it, as many editors do.
func (w *watched) save(name, text string) {
	path := filepath.Join(w.dir, name)
	for _, err := range []error{os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path+".tmp", []byte(text), 0o666), os.Rename(path+".tmp", path)} {
		if err != nil {
			w.Fatal(err)
		}
	}
}

// until returns the first line that holds text.
func (w *watched) until(text string) string {
	w.Helper()
	var seen []string
	for timeout := time.After(time.Minute); ; {
		select {
		case line, open := <-w.lines:
			if strings.Contains(line, text) {
				return line
			} else if seen = append(seen, line); open {
				continue
			}
		case <-timeout:
		}
		w.Fatalf("no %q in:\n%s", text, strings.Join(seen, "\n"))
	}
}

func (w *watched) round(text string) {
	w.Helper()
	w.until(text)
	w.until("watching for changes")
}

func TestWatchOutlivesABrokenEdit(t *testing.T) {
	for _, command := range []string{"place", "explain", "stats"} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			w := startWatching(t, nil, command, "lab:lamp", "--pack", "pack", "--watch")
			w.round("lab:lamp")
			w.save(lampFile, `{"type": "simple_block",}`)
			w.round("lamp.json:1:")
			w.save(lampFile, lamp("gold_block"))
			w.round("lab:lamp")
		})
	}
}

func TestWatchSeesFoldersThatAreNew(t *testing.T) {
	w := startWatching(t, nil, "check", "pack", "--watch")
	w.until("watching for changes")
	w.save("pack/data/more/worldgen/placed_feature/a.json", `{"feature": "lab:lamb", "placement": []}`)
	w.round("did you mean lab:lamp?")
}

func TestWatchFollowsWhatAScriptLoads(t *testing.T) {
	w := startWatching(t, map[string]string{
		"main.star": "load(\"lib.star\", \"word\")\npacks.use(\"pack\")\nprint(word, features.get(\"lab:lamp\"))",
		"lib.star":  `word = "first"`,
	}, "run", "main.star", "--watch")
	w.round("first")
	w.save("lib.star", `word = "second"`)
	w.round("second")
	w.save(lampFile, lamp("iron_block"))
	w.round("iron_block")
}

func TestServeSendsEachRun(t *testing.T) {
	w := startWatching(t, nil, "place", "lab:lamp", "--pack", "pack", "--serve")
	_, address, _ := strings.Cut(w.until("serving"), "serving ")
	response, err := http.Get(address + "events")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	events := bufio.NewReader(response.Body)
	if first, _ := events.ReadString('\n'); strings.Contains(first, `"data":""`) || !strings.Contains(first, `"error":""`) {
		t.Fatalf("got %s, want a run and no error", first)
	}
	w.save(lampFile, "{")
	for line := ""; !strings.Contains(line, "lamp.json:1:"); {
		if line, err = events.ReadString('\n'); err != nil {
			t.Fatal(err)
		}
	}
}

func TestWatchNeedsAnInput(t *testing.T) {
	startWatching(t, nil, "-c", "1", "--watch").until("there is nothing to watch")
}

// BenchmarkWatch times a save until its result is printed.
func BenchmarkWatch(b *testing.B) {
	w := startWatching(b, nil, "place", "lab:lamp", "--pack", "pack", "--watch")
	w.round("gold_block")
	for b.Loop() {
		w.save(lampFile, lamp("iron_block"))
		w.round("iron_block")
	}
}
