package mod

import (
	"bytes"
	"path"
	"regexp"
	"slices"

	"hzsh/worldgen/jsontree"
)

// Retarget returns the manifest's text, which may be a template, with one version of
// the game in place of its range. Nothing else that it says changes.
func (m *Manifest) Retarget(data []byte, version string) []byte {
	if path.Ext(m.Path) == ".toml" {
		return retargetTOML(data, `"[`+version+`]"`)
	}
	root, err := jsontree.ParseLenient(m.Path, data)
	if err != nil {
		return data
	}
	holder, key := root.Get("depends"), gameID
	for _, d := range root.Get("quilt_loader").Get("depends").Children() {
		if id := d.Get("id"); id != nil && id.Text == gameID {
			holder, key = d, "versions"
		}
	}
	if old := holder.Get(key); old == nil || old.Text == "*" {
		return data
	}
	holder.Set(key, jsontree.NewString("~"+version))
	return root.Marshal()
}

var (
	// entryStart matches the start of a table or of an inline one, and not the brace of a ${name}.
	entryStart = regexp.MustCompile(`(?m)^[ \t]*\[|(?:^|[^$])\{`)
	isGame     = regexp.MustCompile(`(?m)^[^#\n]*\bmodId\s*=\s*["']` + gameID + `["']`)
	rangeValue = regexp.MustCompile(`(?m)^([^#\n]*\bversionRange\s*=\s*)("[^"\n]+"|'[^'\n]+')`)
)

// retargetTOML edits the text, since writing a parsed manifest would lose its comments.
func retargetTOML(data []byte, quoted string) []byte {
	starts := []int{0}
	for _, match := range entryStart.FindAllIndex(data, -1) {
		starts = append(starts, match[0])
	}
	var entries [][]byte
	for i, end := range append(slices.Clone(starts[1:]), len(data)) {
		entry := data[starts[i]:end]
		if isGame.Match(entry) {
			entry = rangeValue.ReplaceAll(entry, []byte("${1}"+quoted))
		}
		entries = append(entries, entry)
	}
	return bytes.Join(entries, nil)
}
