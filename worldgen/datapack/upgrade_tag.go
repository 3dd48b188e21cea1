package datapack

import (
	"slices"

	"hzsh/worldgen/upgrade"
)

// Replaces reports whether some file for a tag has "replace".
func (v upgradeView) Replaces(registry, id string) bool {
	return slices.ContainsFunc(v.files[TagsOf(registry)][id], func(file *File) bool {
		root, _ := file.Original() // one that does not parse replaces nothing
		flag := root.Get("replace")
		return file.HiddenBy == nil && flag != nil && flag.Text == "true"
	})
}

// tagNotes is apart from the file's upgrade, since it expands tags, which may lead back to the file.
func (f *File) tagNotes() []upgrade.Note {
	root, err := f.Original()
	if err != nil || !holdsTags(f.Registry) {
		return nil
	}
	return upgrade.TagNotes(f.forUpgrade(root), upgradeView{f.stack})
}
