package check

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hzsh/runtime/console"
	"hzsh/runtime/vanilla"
	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// reportProblems turns the decoder's errors and warnings into findings. It leaves
// out those that repeat one of the upgrader's refusals.
func (c *checker) reportProblems(errors, warnings codec.Problems, refusals []upgrade.Note) {
	var unchecked []string
	for i, p := range slices.Concat(errors, warnings) {
		isRepeat := slices.ContainsFunc(refusals, func(note upgrade.Note) bool { return repeatsRefusal(p, note) })
		if isRepeat || !slices.Contains(codes, p.Code) {
			continue
		}
		switch id := c.uncheckedID(p); {
		case id != "":
			unchecked = append(unchecked, id)
		case i < len(errors):
			c.reportProblem(p, Error)
		case c.isAuthored(p.Place):
			c.reportProblem(p, Warning)
		}
	}
	c.reportUnchecked(unchecked)
}

// repeatsRefusal reports whether a problem is at the same place as a refusal, or
// misses a field of the object in which something is refused.
func repeatsRefusal(p *codec.Problem, refusal upgrade.Note) bool {
	if !p.Place.Known() || p.Place.Source != refusal.Place.Source {
		return false
	}
	return p.Place == refusal.Place || p.MissingField && p.Path == parentPath(refusal.Place.Path())
}

// parentPath returns the path of the object that holds a value, which is "" for the whole file.
func parentPath(path string) string {
	if dot := strings.LastIndexByte(path, '.'); dot >= 0 {
		return path[:dot]
	}
	return ""
}

// reportProblem settles how much a problem of the decoder's matters to the game.
func (c *checker) reportProblem(p *codec.Problem, severity Severity) {
	f := c.findingOf(p, severity)
	file := c.files[f.File]
	if file == nil {
		if p.Code != codec.Syntax && !p.Place.Known() && !p.Modded { // a file that cannot be read has been reported
			f.Resource = p.Resource
			f.Path = p.Path
			c.add(f)
		}
		return
	}
	written := textAt(file, p.Place)
	switch {
	case p.Code == codec.UnknownField && (isComment(p.UnknownKey) || isLoadCondition(file, p)):
		return
	case p.ModdedID != "" && p.ModdedID != written:
		return // it comes from a tag, whose own file has the finding
	case p.Code == codec.UnknownField && f.Fix == "" && file.Pack.Mod:
		f.Severity = Note // it is no misspelling, and was never the game's
		f.Message += ", unless a mod's code reads it"
	case p.Code == codec.UnknownField:
		f.Fix = cmp.Or(f.Fix, "remove it")
	case p.Code == codec.UnknownID && isOldMapTag(file.Pack, file.Registry, resource.Split(written).Full()):
		return
	case isTag(file) && p.Code != codec.OverLimit:
		f = c.judgeBrokenTag(f, file, written)
	case p.Modded:
		c.partlyRead[file] = c.partlyRead[file] || p.Code == codec.UnknownType && severity == Error
		f = c.judgeModded(f, written)
	case p.Code == codec.UnknownID && !misspellsNamespace(written, p.Suggestion) && c.mayBeProvided(file.Pack, written):
		f = c.judgeForeign(f, written)
	case p.Code == codec.OverLimit:
		f.Severity = Warning // the limit is hzsh's own
	case p.Hint != "":
		f.Fix = p.Hint
	case p.Code == codec.InvalidValue && p.Path == "" && misfiledFix(file) != "":
		f.Fix = misfiledFix(file)
	case wasRemovedLater(written, file.Pack):
		f.Severity = Note
		f.Message += "; this was fine in " + file.Pack.Format.Version()
	}
	c.add(f)

	// What the author meant to name is unused only because of this mistake.
	if p.Suggestion != "" {
		c.lose(strconv.Quote(p.Suggestion), p.Place.String()+" seems to mean it")
	} else if p.Code == codec.WrongRegistry {
		c.lose(strconv.Quote(written), p.Place.String()+" seems to mean it")
	}
}

// isComment reports whether a key is one that authors use for a comment.
func isComment(key string) bool {
	key = strings.ToLower(key)
	return strings.IndexAny(key, "_$/#") == 0 || strings.Contains(key, "comment") || strings.Contains(key, "credit")
}

// misfiledFix returns the fix for a feature that is in the folder of placed features,
// or the reverse. It returns "" for any other file.
func misfiledFix(file *datapack.File) string {
	root, _ := file.Original()
	hasType := root.Get("type") != nil
	hasPlacement := root.Get("placement") != nil
	switch {
	case file.Registry == datapack.Features && hasPlacement && !hasType:
		return "this is a placed feature: move the file to " + datapack.PlacedFeatures + "/"
	case file.Registry == datapack.PlacedFeatures && hasType && !hasPlacement:
		return `this is a feature: move the file, or wrap it as {"feature": ..., "placement": [...]}`
	}
	return ""
}

// wasRemovedLater reports whether the game dropped a name only after the versions of a pack.
func wasRemovedLater(name string, pack *datapack.Pack) bool {
	if change, known := upgrade.History(name); known {
		return change.Since > pack.Format
	}
	for _, registry := range []string{datapack.Features, datapack.PlacedFeatures, datapack.TagsOf(datapack.Blocks)} {
		if change, known := upgrade.IDHistory(registry, strings.TrimPrefix(name, "#")); known {
			return change.Since > pack.Format
		}
	}
	return false
}

// uncheckedID returns the id that a problem is about, if there is no game data and
// only that could tell whether the id exists. Otherwise it returns "".
func (c *checker) uncheckedID(p *codec.Problem) string {
	file := c.files[p.Place.File()]
	isAboutID := p.Code == codec.UnknownID || p.Code == codec.WrongRegistry
	if c.registry.Vanilla() != nil || file == nil || !isAboutID || p.BuiltIn {
		return ""
	}
	written := textAt(file, p.Place)
	switch {
	case !p.NeedsGameData && !resource.InGame(written):
		return ""
	case written == "":
		return cmp.Or(p.Path, p.Resource) // the upgrade wrote the id
	}
	return written
}

func (c *checker) reportUnchecked(ids []string) {
	if c.registry.Vanilla() != nil {
		return
	}
	message := "there is no game data, so the packs are not checked against the game's own features and biomes"
	slices.Sort(ids)
	ids = slices.Compact(ids)
	if len(ids) > 0 {
		message += fmt.Sprintf(", and %s taken on trust: %s", console.Plural(len(ids), "id"), listText(ids))
	}
	c.leaveOut("the game's data", "there is none, so minecraft: ids are taken on trust; "+vanilla.Advice.GameData)
	problem := &codec.Problem{Code: noGameData, Message: message, Fix: vanilla.Advice.GameData}
	c.add(c.aboutPack(c.packs()[0], Note, problem))
}
