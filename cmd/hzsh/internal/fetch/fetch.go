// Package fetch downloads the game's client jar, for "hzsh vanilla fetch".
//
// It follows the links that the launcher does. The version manifest lists every
// version, with the address of a JSON file for each. That file gives the address,
// the size and the SHA-1 of the jar. Each download is bounded in size, and is checked
// against its SHA-1 wherever the link to it has one.
package fetch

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
	idleTimeout = time.Minute // how long the server may send nothing
)

// A Download describes the client jar that Jar left at its destination.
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

// Jar follows the version manifest at the given address to a release's client jar,
// and saves it at destination once its size and SHA-1 are right. A failure
// leaves the destination as it was. Progress, unless nil, is called as the
// jar's bytes arrive.
func Jar(ctx context.Context, manifest, release, destination string, progress func(done, total int64)) (Download, error) {
	jar, err := findClient(ctx, manifest, release)
	if err != nil {
		return Download{}, err
	}
	result := Download{Size: jar.Size, SHA1: strings.ToLower(jar.SHA1)}
	if matches(destination, jar) {
		result.Reused = true
		return result, nil
	}
	err = atomicfile.Write(destination, func(w io.Writer) error {
		return download(ctx, jar, jar.Size, w, func(done int64) {
			if progress != nil {
				progress(done, jar.Size)
			}
		})
	})
	return result, err
}

// findClient returns the link to the client jar, given the manifest's address.
func findClient(ctx context.Context, address, release string) (link, error) {
	var manifest struct {
		Versions []link `json:"versions"`
	}
	if err := downloadJSON(ctx, link{URL: address}, &manifest); err != nil {
		return link{}, err
	}
	i := slices.IndexFunc(manifest.Versions, func(v link) bool { return v.ID == release })
	if i < 0 {
		return link{}, fmt.Errorf("%s: version %s is not in this manifest", address, release)
	}
	var version struct {
		Downloads struct {
			Client link `json:"client"`
		} `json:"downloads"`
	}
	if err := downloadJSON(ctx, manifest.Versions[i], &version); err != nil {
		return link{}, err
	}
	jar := version.Downloads.Client
	if jar.URL == "" || jar.SHA1 == "" {
		return link{}, fmt.Errorf("%s: names no client jar with a SHA-1", manifest.Versions[i].URL)
	}
	if jar.Size <= 0 || jar.Size > maxJar {
		return link{}, fmt.Errorf("%s: got a size of %d bytes, want 1 to %d", jar.URL, jar.Size, maxJar)
	}
	return jar, nil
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
	watchdog := time.AfterFunc(idleTimeout, func() { cancel(errors.New("the server sent nothing for a minute")) })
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
	counter := &byteCounter{report: func(done int64) {
		watchdog.Reset(idleTimeout)
		progress(min(done, limit))
	}}
	size, err := io.Copy(io.MultiWriter(w, sum, counter), io.LimitReader(response.Body, limit+1))
	got := hex.EncodeToString(sum.Sum(nil))
	switch {
	case err != nil:
		return fmt.Errorf("cannot download %s: %w", from.URL, err)
	case size > limit:
		return fmt.Errorf("%s: got more than the expected %d bytes", from.URL, limit)
	case from.SHA1 != "" && !strings.EqualFold(got, from.SHA1):
		return fmt.Errorf("%s: the download is damaged: got SHA-1 %s, want %s", from.URL, got, from.SHA1)
	}
	return nil
}

// byteCounter reports the running total of what is written to it.
type byteCounter struct {
	total  int64
	report func(total int64)
}

func (c *byteCounter) Write(p []byte) (int, error) {
	c.total += int64(len(p))
	c.report(c.total)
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
