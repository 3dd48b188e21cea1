package check

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hzsh/runtime/console"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
	"hzsh/worldgen/upgrade"
)

// checkFiles decodes every file that the game would read, and judges it by the
// versions that its pack declares.
func (c *checker) checkFiles() {
	var refusals []upgrade.Note
	files := slices.DeleteFunc(c.liveFiles(), func(file *datapack.File) bool {
		return isTag(file) && file.Pack.Vanilla && !c.packs()[0].Vanilla // the game's own tags are read where something names them
	})
	for _, file := range files {
		for _, note := range slices.Concat(file.Judge(), file.Notes()) {
			if c.reportNote(file, note); note.Kind == upgrade.Refused {
				refusals = append(refusals, note)
			}
		}
	}
	problems := c.decodeAll(files)
	var unchecked []string
	for i, p := range slices.Concat(problems, c.heard) {
		switch id := c.needsGameData(p); {
		case !slices.Contains(codes, p.Code) || slices.ContainsFunc(refusals, func(note upgrade.Note) bool { return follows(p, note) }):
		case id != "":
			unchecked = append(unchecked, id)
		case i < len(problems):
			c.reportProblem(p, Error)
		case c.isAuthored(p.Place):
			c.reportProblem(p, Warning)
		}
	}
	c.reportUnchecked(unchecked)
}

// follows reports whether a problem only repeats a refusal: it is at the same
// place, or misses a field of the object in which something is refused.
func follows(p *codec.Problem, refusal upgrade.Note) bool {
	if !p.Place.Known() || p.Place.Source != refusal.Place.Source {
		return false
	}
	parent := refusal.Place.Path()
	parent = parent[:max(strings.LastIndexByte(parent, '.'), 0)]
	return p.Place == refusal.Place || strings.HasPrefix(p.Message, "missing ") && p.Path == parent
}

// liveFiles returns the files that the game would read, its own included.
func (c *checker) liveFiles() (files []*datapack.File) {
	for _, pack := range c.registry.Packs() {
		files = append(files, slices.DeleteFunc(pack.Files(), func(file *datapack.File) bool {
			merged := isTag(file) && file.HiddenBy == nil
			return file.Registry == datapack.Structures || !merged && c.registry.File(file.Registry, file.ID) != file
		})...)
	}
	return files
}

func isTag(file *datapack.File) bool { return strings.HasPrefix(file.Registry, datapack.TagsOf("")) }

func familyOf(file *datapack.File) *codec.Family {
	if i := slices.IndexFunc(datapack.Schema.Families, func(f *codec.Family) bool { return f.Registry == file.Registry }); i >= 0 {
		return datapack.Schema.Families[i]
	}
	return nil
}

// reportNote passes on what the upgrader has to say of a file.
func (c *checker) reportNote(file *datapack.File, note upgrade.Note) {
	severity, code := Note, datapack.Upgraded
	switch {
	case file.Pack.Vanilla:
		return
	case note.Kind == upgrade.Refused && note.Type != "":
		severity, code = Error, codec.UnknownType
	case note.Kind == upgrade.Refused && nodeAt(file, note.Place) == nil:
		severity, code = Error, codec.UnknownField
	case note.Kind == upgrade.Refused:
		severity, code = Error, codec.InvalidValue
	case note.Kind == upgrade.Outdated:
		severity, code = Warning, outdated
	case note.Kind == upgrade.MissingTag:
		severity, code = Warning, codec.UnknownID
	case file.Pack.Lowest == upgrade.Current:
		return // the file is refused, so what an upgrade would make of it is beside the point
	}
	if note.Place.Known() {
		c.add(c.at(note.Place, severity, code, note.Message, note.Fix))
	} else {
		c.add(about(file, severity, code, note.Message, note.Fix))
	}
}

// reportProblem settles how much a problem of the decoder's matters to the game.
func (c *checker) reportProblem(p *codec.Problem, severity Severity) {
	f := c.at(p.Place, severity, p.Code, p.Message, p.Fix)
	file := c.files[f.File]
	if file == nil {
		if p.Code != codec.Syntax && !p.Place.Known() { // a file that cannot be read has been reported
			f.Resource, f.Path = p.Resource, p.Path
			c.add(f)
		}
		return
	}
	switch written := textAt(file, p.Place); {
	case p.Code == codec.UnknownField && remark.MatchString(p.Message):
		return
	case p.Code == codec.UnknownField:
		f.Fix = cmp.Or(f.Fix, "remove it")
	case strings.Contains(p.Message+p.Fix, " a mod"):
		f = judgeModded(f, written)
	case p.Code == codec.OverLimit:
		f.Severity = Warning // the limit is hzsh's own
	case p.Code == codec.InvalidValue && strings.HasSuffix(p.Path, "chance") && strings.HasSuffix(p.Message, "at least 1"):
		f.Fix = "rarity_filter keeps one position in so many; to turn a feature off, use count 0 or a no_op feature"
	case p.Code == codec.InvalidValue && p.Path == "" && misfiled(file) != "":
		f.Fix = misfiled(file)
	case c.isUpgradeFault(file, written):
		f.Severity, f.Message = Note, fmt.Sprintf("%s; this was fine in %s", p.Message, file.Pack.Format.Version())
	}
	if meant, ok := strings.CutPrefix(p.Fix, "did you mean "); ok {
		c.lost = append(c.lost, loss{strconv.Quote(strings.TrimSuffix(meant, "?")), p.Place.String() + " seems to mean it"})
	} else if p.Code == codec.WrongRegistry {
		c.lost = append(c.lost, loss{strconv.Quote(textAt(file, p.Place)), p.Place.String() + " seems to mean it"})
	}
	c.add(f)
}

// misfiled returns the fix for a feature that is in the folder of placed features, or the reverse.
func misfiled(file *datapack.File) string {
	root, _ := file.Original()
	switch hasType, isPlaced := root.Get("type") != nil, root.Get("placement") != nil; {
	case file.Registry == datapack.Features && isPlaced && !hasType:
		return "this is a placed feature: move the file to " + datapack.PlacedFeatures + "/"
	case file.Registry == datapack.PlacedFeatures && hasType && !isPlaced:
		return `this is a feature: move the file, or wrap it as {"feature": ..., "placement": [...]}`
	}
	return ""
}

// remark matches the message about a key that authors use for a comment.
var remark = regexp.MustCompile(`(?i)^unknown field "([_$/#]|[^"]*(comment|credit))`)

// judgeModded is for a type or a block of another namespace, which is right if
// that mod is installed.
func judgeModded(f Finding, id string) Finding {
	namespace, name, _ := strings.Cut(id, ":")
	switch {
	case suggest.Closest(namespace, []string{"minecraft"}) != "":
		f.Severity, f.Fix = Error, "did you mean minecraft:"+name+"?"
	case f.pack.Mod:
		f.Severity = Note
	default:
		f.Severity = Warning
		f.Message += "; the game refuses it without the mod " + namespace
	}
	return f
}

// isUpgradeFault reports whether a name went only after the versions of its pack.
func (c *checker) isUpgradeFault(file *datapack.File, name string) bool {
	change, known := upgrade.History(name)
	for _, registry := range []string{datapack.Features, datapack.PlacedFeatures, datapack.TagsOf(datapack.Blocks)} {
		if !known {
			change, known = upgrade.IDHistory(registry, strings.TrimPrefix(name, "#"))
		}
	}
	return known && change.Since > file.Pack.Format
}

// needsGameData returns the id that a problem is about, if only the game's data
// could tell whether it exists.
func (c *checker) needsGameData(p *codec.Problem) string {
	file := c.files[p.Place.File()]
	if c.registry.Vanilla() != nil || file == nil || p.Code != codec.UnknownID && p.Code != codec.WrongRegistry {
		return ""
	}
	written := textAt(file, p.Place)
	builtIn := strings.Contains(p.Message, " is a block,") || slices.ContainsFunc(
		[]string{"unknown block ", "unknown fluid ", "block minecraft:", "fluid minecraft:"},
		func(start string) bool { return strings.HasPrefix(p.Message, start) })
	if !builtIn && (strings.Contains(p.Fix, "--vanilla") || resource.InGame(written)) {
		return cmp.Or(written, p.Path)
	}
	return ""
}

func (c *checker) reportUnchecked(ids []string) {
	if c.registry.Vanilla() != nil {
		return
	}
	message := "there is no game data, so the packs are not checked against the game's own features and biomes"
	if slices.Sort(ids); len(ids) > 0 {
		ids = slices.Compact(ids)
		message += fmt.Sprintf(", and %s taken on trust: %s", console.Plural(len(ids), "id"), some(ids))
	}
	c.add(c.aboutPack(c.packs()[0], Note, &codec.Problem{Code: noGameData, Message: message,
		Fix: "pass --vanilla with the path of a 26.3 jar, set HZSH_VANILLA, or run hzsh vanilla fetch"}))
}

// find returns the first value in a tree, outermost first, that passes a test.
func find(n *jsontree.Node, test func(*jsontree.Node) bool) *jsontree.Node {
	for each := range n.All() {
		if test(each) {
			return each
		}
	}
	return nil
}

// nodeAt returns the value that was written at a place, or nil if a key was.
func nodeAt(file *datapack.File, place jsontree.Place) *jsontree.Node {
	root, _ := file.Original()
	return root.At(place)
}

func textAt(file *datapack.File, place jsontree.Place) string {
	n := nodeAt(file, place)
	if n = cmp.Or(n.Get("id"), n); n.Is(jsontree.String) {
		return n.Text
	}
	return ""
}
