package vanilla

import (
	"bytes"
	"context"
	"crypto/sha1"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"hzsh/runtime/atomicfile"
)

// MojangManifest is the address of Mojang's list of game versions.
const MojangManifest = "https://piston-meta.mojang.com/mc/game/version_manifest_v2.json"

const (
	maxMetadata = 16 << 20
	maxJar      = 512 << 20
	patience    = time.Minute // of silence from the server
)

// A Download describes the client jar that Fetch left at its destination.
type Download struct {
	Size   int64
	SHA1   string
	Reused bool // the destination was already right, and was left alone
}

// link is how Mojang's metadata points at another file.
type link struct {
	ID   string `json:"id"`
	URL  string `json:"url"`
	SHA1 string `json:"sha1"`
	Size int64  `json:"size"`
}

// Fetch follows the version manifest at the given address to the client jar,
// and saves it at destination once its size and SHA-1 are right. A failure
// leaves the destination as it was. Progress, unless nil, hears of the jar's
// bytes as they arrive.
func Fetch(ctx context.Context, manifest, destination string, progress func(done, total int64)) (Download, error) {
	jar, err := findClient(ctx, manifest)
	if err != nil {
		return Download{}, err
	}
	result := Download{Size: jar.Size, SHA1: strings.ToLower(jar.SHA1)}
	if result.Reused = matches(destination, jar); result.Reused {
		return result, nil
	}
	return result, atomicfile.Write(destination, func(w io.Writer) error {
		return download(ctx, jar, jar.Size, w, func(done int64) {
			if progress != nil {
				progress(done, jar.Size)
			}
		})
	})
}

func findClient(ctx context.Context, address string) (link, error) {
	var manifest struct {
		Versions []link `json:"versions"`
	}
	if err := downloadJSON(ctx, link{URL: address}, &manifest); err != nil {
		return link{}, err
	}
	i := slices.IndexFunc(manifest.Versions, func(v link) bool { return v.ID == Version })
	if i < 0 {
		return link{}, fmt.Errorf("%s: version %s is not in this manifest", address, Version)
	}
	var version struct {
		Downloads struct {
			Client link `json:"client"`
		} `json:"downloads"`
	}
	if err := downloadJSON(ctx, manifest.Versions[i], &version); err != nil {
		return link{}, err
	}
	switch jar := version.Downloads.Client; {
	case jar.URL == "" || jar.SHA1 == "":
		return link{}, fmt.Errorf("%s: names no client jar with a SHA-1", manifest.Versions[i].URL)
	case jar.Size <= 0 || jar.Size > maxJar:
		return link{}, fmt.Errorf("%s: got a size of %d bytes, want 1 to %d", jar.URL, jar.Size, maxJar)
	default:
		return jar, nil
	}
}

func downloadJSON(ctx context.Context, from link, into any) error {
	var body bytes.Buffer
	if err := download(ctx, from, maxMetadata, &body, func(int64) {}); err != nil {
		return err
	}
	if err := json.Unmarshal(body.Bytes(), into); err != nil {
		return fmt.Errorf("%s: not the JSON of a version manifest: %w", from.URL, err)
	}
	return nil
}

// download copies at most limit bytes to w, and checks the SHA-1 if the link has one.
func download(ctx context.Context, from link, limit int64, w io.Writer, progress func(done int64)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(patience, func() { cancel(errors.New("the server sent nothing for a minute")) })
	defer watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, from.URL, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("cannot download %s: %w", from.URL, errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("cannot download %s: the server answered %s", from.URL, response.Status)
	}
	sum := sha1.New()
	meter := &meter{report: func(done int64) {
		watchdog.Reset(patience)
		progress(min(done, limit))
	}}
	size, err := io.Copy(io.MultiWriter(w, sum, meter), io.LimitReader(response.Body, limit+1))
	switch got := hex.EncodeToString(sum.Sum(nil)); {
	case err != nil:
		return fmt.Errorf("cannot download %s: %w", from.URL, err)
	case size > limit:
		return fmt.Errorf("%s: got more than the expected %d bytes", from.URL, limit)
	case from.SHA1 != "" && !strings.EqualFold(got, from.SHA1):
		return fmt.Errorf("%s: the download is damaged: got SHA-1 %s, want %s", from.URL, got, from.SHA1)
	}
	return nil
}

// meter reports the running total of what is written to it.
type meter struct {
	total  int64
	report func(total int64)
}

func (m *meter) Write(p []byte) (int, error) {
	m.total += int64(len(p))
	m.report(m.total)
	return len(p), nil
}

// matches reports whether the file at path is the one that the link describes.
func matches(path string, want link) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	sum := sha1.New()
	_, err = io.Copy(sum, io.LimitReader(file, want.Size+1))
	return err == nil && strings.EqualFold(hex.EncodeToString(sum.Sum(nil)), want.SHA1)
}
