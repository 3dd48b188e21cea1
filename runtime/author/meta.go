package author

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"

	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

const (
	metaFile   = "pack.mcmeta"
	dataFolder = "data"

	// ownSection is our part of pack.mcmeta, which the game ignores. Its checksums
	// tell a later Write that the pack holds nobody else's work.
	ownSection       = "hzsh"
	ownSectionFormat = 1
)

// checksum is the same for a file whose line ends git or an editor has changed.
func checksum(data []byte) string {
	sum := sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
	return hex.EncodeToString(sum[:8])
}

// meta returns the text of pack.mcmeta. Its own checksum is that of the text
// without the digits of that checksum.
func (p *Pack) meta(contents []content, loadAfter []*datapack.Pack) []byte {
	var paths, names []string
	sums := jsontree.NewObject()
	for _, c := range contents {
		paths = append(paths, c.path)
		sums.Members = append(sums.Members, jsontree.Member{Key: c.path, Value: jsontree.NewString(checksum(c.data))})
	}
	for _, pack := range loadAfter {
		names = append(names, filepath.Base(pack.Name))
	}
	format, ownSum := jsontree.NewInt(int64(upgrade.Current)), jsontree.NewString("")
	meta := jsontree.NewObject().
		Set("pack", jsontree.NewObject().
			Set("description", jsontree.NewString(p.description)).
			Set("min_format", format).
			Set("max_format", format)).
		Set(ownSection, jsontree.NewObject().
			Set("format", jsontree.NewInt(ownSectionFormat)).
			Set("load_after", stringList(names)).
			Set("files", stringList(paths)).
			Set("namespace", jsontree.NewString(p.namespace)).
			Set("checksums", sums.Set(metaFile, ownSum)))
	ownSum.Text = checksum(meta.Marshal())
	return meta.Marshal()
}

// A record is what the pack.mcmeta of an earlier Write says of its pack. That of
// any other pack says nothing.
type record struct {
	namespace string
	listed    map[string]bool   // the files that it wrote
	checksums map[string]string // of those, unless it is from a hzsh that kept none
}

func recordIn(text []byte) record {
	r := record{listed: map[string]bool{}, checksums: map[string]string{}}
	meta, _ := jsontree.ParseLenient(metaFile, text) // an edit may have broken it
	section := meta.Get(ownSection)
	if files := section.Get("files"); files != nil {
		r.listed[metaFile] = true
		for _, path := range files.Items {
			r.listed[path.Text] = true
		}
	}
	if namespace := section.Get("namespace"); namespace != nil {
		r.namespace = namespace.Text
	}
	if sums := section.Get("checksums"); sums != nil {
		for _, m := range sums.Members {
			r.checksums[m.Key] = m.Value.Text
		}
	}
	return r
}

// vouchesFor reports whether a file is as it was written.
func (r record) vouchesFor(path string, data []byte) bool {
	sum := r.checksums[path]
	if path == metaFile {
		data = bytes.Replace(data, []byte(sum), nil, 1)
	}
	return checksum(data) == sum
}

// withoutChecksums returns a pack.mcmeta as a hzsh that kept none would have written it.
func withoutChecksums(text []byte) []byte {
	meta, _ := jsontree.Parse(metaFile, text) // it is our own
	meta.Get(ownSection).Remove("namespace")
	meta.Get(ownSection).Remove("checksums")
	return meta.Marshal()
}
