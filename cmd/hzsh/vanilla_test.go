package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha1"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
)

// TestFetch runs the command against a server of its own. Nothing may run it
// without --manifest.
func TestFetch(t *testing.T) {
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	game := fstest.MapFS{"data/minecraft/worldgen/placed_feature/p.json": {Data: []byte("{}")}}
	if err := archive.AddFS(game); err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/manifest":
			fmt.Fprintf(w, `{"versions": [{"id": "26.3", "url": "http://%s/version"}, {"id": "1.21.1", "url": "http://%[1]s/version"}]}`, r.Host)
		case "/version":
			fmt.Fprintf(w, `{"downloads": {"client": {"url": "http://%s/jar", "size": %d, "sha1": "%x"}}}`, r.Host, jar.Len(), sha1.Sum(jar.Bytes()))
		case "/jar":
			w.Write(jar.Bytes())
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()

	environment := append(append(os.Environ(), "HZSH_VANILLA="), isolated(t.TempDir())...)
	for _, step := range []struct {
		args, want string
		code       int
	}{
		{"vanilla fetch --manifest " + server.URL + "/absent", "the server answered 404", exitFailure},
		{"vanilla", "No game data", 0},
		{"vanilla fetch --manifest " + server.URL + "/manifest", "Saved Minecraft 26.3", 0},
		{"vanilla fetch --manifest " + server.URL + "/manifest", "Already have Minecraft 26.3", 0},
		{"vanilla", "Game data (cache)", 0},
		{"vanilla --vanilla 1.21.1", "there is no game data of 1.21.1; run hzsh vanilla fetch 1.21.1", exitUsage},
		{"vanilla fetch 1.19.4 --manifest " + server.URL + "/manifest", `got the version "1.19.4", want a release from 1.20`, exitUsage},
		{"vanilla fetch 1.21.4 --manifest " + server.URL + "/manifest", "version 1.21.4 is not in this manifest", exitFailure},
		{"vanilla fetch 1.21.1 26.3 --manifest " + server.URL + "/manifest", "Saved Minecraft 1.21.1", 0},
		{"vanilla --vanilla 1.21.1", "Game data (cache)", 0},
	} {
		command := exec.Command("hzsh", strings.Fields(step.args)...)
		command.Env = environment
		output, err := command.CombinedOutput()
		if !strings.HasPrefix(string(output), step.want) && !strings.Contains(string(output), ": "+step.want) || command.ProcessState.ExitCode() != step.code {
			t.Errorf("hzsh %s: got %q, %v; want %q and exit code %d", step.args, output, err, step.want, step.code)
		}
	}
}
