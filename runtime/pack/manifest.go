package pack

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"

	"hzsh/worldgen/jsontree"
)

// The manifest is hzsh's own section of pack.mcmeta, which the game ignores. Its
// checksums tell a later Write that the pack holds nobody else's work.
const (
	manifestKey    = "hzsh"
	manifestFormat = 1
)

// checksum is the same for a file whose line ends git or an editor has changed.
func checksum(data []byte) string {
	sum := sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
	return hex.EncodeToString(sum[:8])
}

// withManifest returns the text of a pack.mcmeta, with a manifest of the contents added.
func (b *Builder) withManifest(meta *jsontree.Node, contents []content, loadAfter []string) []byte {
	var paths []string
	checksums := jsontree.NewObject()
	for _, c := range contents {
		paths = append(paths, c.path)
		sum := jsontree.NewString(checksum(c.data))
		checksums.Members = append(checksums.Members, jsontree.Member{Key: c.path, Value: sum})
	}
	var packNames []string
	for _, name := range loadAfter {
		packNames = append(packNames, filepath.Base(name))
	}
	meta.Set(manifestKey, jsontree.NewObject().
		Set("format", jsontree.NewInt(manifestFormat)).
		Set("load_after", stringList(packNames)).
		Set("files", stringList(paths)).
		Set("namespace", jsontree.NewString(b.namespace)).
		Set("checksums", checksums))

	// A file cannot hold its own checksum, so that of pack.mcmeta is taken while
	// its entry is still an empty string.
	ownSum := jsontree.NewString("")
	checksums.Set(metaFile, ownSum)
	ownSum.Text = checksum(meta.Marshal())
	return meta.Marshal()
}

// A manifest is what an earlier Write recorded in pack.mcmeta. It is empty for a
// pack that hzsh did not write.
type manifest struct {
	namespace string
	listed    map[string]bool   // the paths of the files that were written
	checksums map[string]string // by path; early versions of hzsh wrote none
}

// readManifest returns the manifest in the text of a pack.mcmeta.
func readManifest(text []byte) manifest {
	m := manifest{listed: map[string]bool{}, checksums: map[string]string{}}
	meta, _ := jsontree.ParseLenient(metaFile, text) // a broken file has no manifest
	section := meta.Get(manifestKey)
	if files := section.Get("files"); files != nil {
		m.listed[metaFile] = true
		for _, path := range files.Items {
			m.listed[path.Text] = true
		}
	}
	if namespace := section.Get("namespace"); namespace != nil {
		m.namespace = namespace.Text
	}
	if sums := section.Get("checksums"); sums != nil {
		for _, member := range sums.Members {
			m.checksums[member.Key] = member.Value.Text
		}
	}
	return m
}

// matches reports whether a file is still as it was written.
func (m manifest) matches(path string, data []byte) bool {
	sum := m.checksums[path]
	if path == metaFile {
		data = bytes.Replace(data, []byte(sum), nil, 1)
	}
	return checksum(data) == sum
}

// withoutChecksums returns a pack.mcmeta as early versions of hzsh would have written it.
func withoutChecksums(text []byte) []byte {
	meta, _ := jsontree.Parse(metaFile, text) // it is our own
	meta.Get(manifestKey).Remove("namespace")
	meta.Get(manifestKey).Remove("checksums")
	return meta.Marshal()
}
