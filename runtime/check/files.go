package check

import (
	"slices"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/upgrade"
)

// checkFiles decodes every file that the game would read, and judges it by the
// versions that its pack declares.
func (c *checker) checkFiles() {
	// The game's own tags are read where something names them.
	files := slices.DeleteFunc(c.liveFiles(), func(file *datapack.File) bool {
		return isTag(file) && file.Pack.Vanilla && !c.checksGameItself()
	})
	var refusals []upgrade.Note
	for _, file := range files {
		for _, note := range slices.Concat(file.Judge(), file.Notes()) {
			c.reportNote(file, note)
			if note.Kind == upgrade.Refused {
				refusals = append(refusals, note)
			}
		}
	}
	problems := c.decodeAll(files)
	c.reportProblems(problems, slices.Concat(c.heard, c.registry.Withheld()), refusals)
}

// liveFiles returns the files that the game would read, its own included.
func (c *checker) liveFiles() []*datapack.File {
	var files []*datapack.File
	for _, pack := range c.registry.Packs() {
		for _, file := range pack.Files() {
			isMerged := isTag(file) && file.HiddenBy == nil && !c.isOverlaid(file)
			isTopmost := c.registry.File(file.Registry, file.ID) == file
			if file.Registry != datapack.Templates && (isMerged || isTopmost) {
				files = append(files, file)
			}
		}
	}
	return files
}

func isTag(file *datapack.File) bool {
	_, isTag := datapack.TaggedBy(file.Registry)
	return isTag
}

// taggedRegistry returns the registry whose members a tag's file lists.
func taggedRegistry(tag *datapack.File) string {
	tagged, _ := datapack.TaggedBy(tag.Registry)
	return tagged
}

// familyOf returns the family of the definition in a file, or nil if it has no declared type.
func familyOf(file *datapack.File) *codec.Family { return datapack.Schema.FamilyIn(file.Registry) }

// reportNote passes on what the upgrader has to say of a file.
func (c *checker) reportNote(file *datapack.File, note upgrade.Note) {
	if file.Pack.Vanilla || note.Key != "" && isComment(note.Key) {
		return
	}
	severity, code := classifyNote(file, note)
	if code == datapack.Upgraded && file.Pack.Lowest == upgrade.Current {
		return // the file is refused, so what an upgrade would make of it is beside the point
	}
	f := about(file, severity, code, note.Message, note.Fix)
	if note.Place.Known() {
		f = c.at(note.Place, severity, code, note.Message, note.Fix)
	}
	if pack := file.Pack; severity == Error && pack.Release != "" {
		f.Message += "\nthe mod's version, " + pack.Release + ", comes from its " + pack.ReleaseFrom + ", and not from pack.mcmeta"
	}
	if note.Kind == upgrade.Refused && isTag(file) {
		f = c.judgeBrokenTag(f, file, note.ID)
	}
	c.add(f)
}

func classifyNote(file *datapack.File, note upgrade.Note) (Severity, codec.Code) {
	switch {
	case note.Kind == upgrade.Refused && note.Type != "":
		return Error, codec.UnknownType
	case note.Kind == upgrade.Refused && note.ID != "":
		return Error, codec.UnknownID
	case note.Kind == upgrade.Refused && nodeAt(file, note.Place) == nil:
		return Error, codec.UnknownField
	case note.Kind == upgrade.Refused:
		return Error, codec.InvalidValue
	case note.Kind == upgrade.Outdated:
		return Warning, outdated
	case note.Kind == upgrade.MissingID:
		return Warning, codec.UnknownID
	case note.Kind == upgrade.Forgiven:
		return Warning, codec.InvalidValue
	case note.Kind == upgrade.Ignored:
		return Warning, codec.UnknownField
	}
	return Note, datapack.Upgraded
}

// nodeAt returns the value that was written at a place, or nil if a key was.
func nodeAt(file *datapack.File, place jsontree.Place) *jsontree.Node {
	root, _ := file.Original()
	return root.At(place)
}

// textAt returns the string that was written at a place, or the id of the object there, or "".
func textAt(file *datapack.File, place jsontree.Place) string {
	n := nodeAt(file, place)
	if id := n.Get("id"); id != nil {
		n = id
	}
	if n.Is(jsontree.String) {
		return n.Text
	}
	return ""
}
