package fetch

import (
	"crypto/sha1"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hzsh/runtime/atomicfile"
	"hzsh/runtime/vanilla"
)

// Expected values in this file are specified. Every download is from a server
// that the test starts itself.

const jarContent = "the client jar"

// serve starts a stand-in for Mojang's servers, whose answers tamper may change.
func serve(t *testing.T, tamper func(files map[string]string)) (manifest string) {
	files := map[string]string{"/client.jar": jarContent}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, ok := files[r.URL.Path]; ok {
			fmt.Fprint(w, body)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	files["/version"] = fmt.Sprintf(`{"downloads": {"client": {"url": "%s/client.jar", "size": %d, "sha1": "%x"}}}`,
		server.URL, len(jarContent), sha1.Sum([]byte(jarContent)))
	files["/manifest"] = fmt.Sprintf(`{"versions": [{"id": "26.4"}, {"id": "26.3", "url": "%s/version", "sha1": "%x"}]}`,
		server.URL, sha1.Sum([]byte(files["/version"])))
	tamper(files)
	return server.URL + "/manifest"
}

func TestFetchDownloadsOnce(t *testing.T) {
	manifest := serve(t, func(map[string]string) {})
	jar := filepath.Join(t.TempDir(), "hzsh", "26.3.jar")
	var done, total int64
	first, err := Jar(t.Context(), manifest, vanilla.Version, jar, func(d, n int64) { done, total = d, n })
	if saved, _ := os.ReadFile(jar); err != nil || first.Reused || string(saved) != jarContent {
		t.Fatalf("got %+v, %v and the file %q", first, err, saved)
	}
	if want := int64(len(jarContent)); done != want || total != want {
		t.Errorf("progress ended at %d of %d, want %d of %d", done, total, want, want)
	}
	if second, err := Jar(t.Context(), manifest, vanilla.Version, jar, nil); err != nil || !second.Reused {
		t.Errorf("the second fetch gave %+v, %v; want the jar reused", second, err)
	}
}

func TestFailedFetchLeavesTheCacheAlone(t *testing.T) {
	for want, tamper := range map[string]func(map[string]string){
		"client.jar: the download is damaged": func(f map[string]string) { f["/client.jar"] = "the client" },
		"version: the download is damaged":    func(f map[string]string) { f["/version"] += " " },
		"more than the expected 14 bytes":     func(f map[string]string) { f["/client.jar"] += "!" },
		"the server answered 404":             func(f map[string]string) { delete(f, "/client.jar") },
		"26.3 is not in this manifest":        func(f map[string]string) { f["/manifest"] = `{"versions": []}` },
		"not the JSON of a version manifest":  func(f map[string]string) { f["/manifest"] = "<html>" },
	} {
		jar := filepath.Join(t.TempDir(), "26.3.jar")
		if err := atomicfile.WriteBytes(jar, []byte("old")); err != nil {
			t.Fatal(err)
		}
		if _, err := Jar(t.Context(), serve(t, tamper), vanilla.Version, jar, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		left, _ := os.ReadDir(filepath.Dir(jar))
		if kept, _ := os.ReadFile(jar); string(kept) != "old" || len(left) != 1 {
			t.Errorf("%s: the cache holds %v, and the jar %q", want, left, kept)
		}
	}
}
