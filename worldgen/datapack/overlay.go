package datapack

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/mod"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/upgrade"
)

// OverlaySections are the sections of pack.mcmeta that list overlays: the game's own,
// and then those of mod loaders.
var OverlaySections = []string{gameOverlays, mod.NeoForgeOverlays, mod.FabricOverlays}

const gameOverlays = "overlays"

var overlayName = regexp.MustCompile(`^[-\w.]*[-\w][-\w.]*$`)

// directoryOf returns the folder that an overlay's entry names, and reports whether the game accepts the name.
func directoryOf(entry *jsontree.Node) (string, bool) {
	directory := entry.Get("directory")
	if !directory.Is(jsontree.String) {
		return "", false
	}
	return directory.Text, overlayName.MatchString(directory.Text)
}

// entriesIn returns all the entries in one of the OverlaySections.
func (p *Pack) entriesIn(section string) []*jsontree.Node {
	return p.Meta.Get(section).Get("entries").Children()
}

// overlayEntries returns those of the game's own section that name a folder, whichever versions they are for.
func (p *Pack) overlayEntries() []*jsontree.Node {
	return slices.DeleteFunc(slices.Clone(p.entriesIn(gameOverlays)), func(entry *jsontree.Node) bool {
		_, ok := directoryOf(entry)
		return !ok
	})
}

// overlayFolders returns the folders that some sections name, whichever versions they are for.
func (p *Pack) overlayFolders(sections ...string) (folders []string) {
	for _, section := range sections {
		for _, entry := range p.entriesIn(section) {
			if directory, ok := directoryOf(entry); ok {
				folders = append(folders, directory)
			}
		}
	}
	return folders
}

// ConditionalOverlays returns the folders of the overlays, in any section, that are for
// the pack's version and have a loader's conditions.
func (p *Pack) ConditionalOverlays() (folders []string) {
	for _, section := range OverlaySections {
		for _, entry := range p.entriesIn(section) {
			isConditional := mod.ConditionsIn(entry) != nil
			if section != gameOverlays {
				isConditional = p.Format >= mod.OverlaySectionsSince
			}
			formats, _ := rangeOf(entry, "formats")
			isForVersion := section == mod.FabricOverlays || formats.meets(p.declared.top())
			if directory, ok := directoryOf(entry); ok && isConditional && isForVersion {
				folders = append(folders, directory)
			}
		}
	}
	return resource.Distinct(folders)
}

// An overlayReader finds the overlays of one pack that apply.
type overlayReader struct {
	*Pack
	mod.Environment
	game      formatRange
	decided   map[string]bool // by the user, whatever the conditions say
	latest    upgrade.Format  // at which one of those that apply starts
	skipped   map[string]string
	undecided []string
}

// readOverlays finds the overlays that apply to the given versions of the game.
// It returns the latest format at which one of them starts.
func (p *Pack) readOverlays(game formatRange, env mod.Environment, decided map[string]bool) upgrade.Format {
	r := overlayReader{Pack: p, Environment: env, game: game, decided: decided, skipped: map[string]string{}}
	for _, section := range OverlaySections {
		entries := p.entriesIn(section)
		switch {
		case section != gameOverlays && section != env.OverlaySection():
			r.skipAll(entries, "it is another loader's overlay")
		case r.isValid(section, entries):
			for _, entry := range entries {
				r.read(section, entry)
			}
		default:
			r.skipAll(entries, "the game drops all overlays, for a mistake in "+metaFile)
		}
	}
	_, dirs, _ := p.files.Children(".")
	for _, dir := range dirs {
		if reason := r.skipped[dir]; reason != "" && !slices.Contains(p.Overlays, dir) {
			p.omitted = append(p.omitted, Omission{p.Describe(dir), reason})
		}
	}
	if len(r.undecided) > 0 {
		p.Undecided = &codec.Problem{Code: Undecided, Resource: p.Name, Message: fmt.Sprintf(
			"overlays are left off, since their conditions cannot be decided: %s", strings.Join(r.undecided, ", "))}
	}
	return r.latest
}

func (r *overlayReader) skip(directory, reason string) {
	r.skipped[directory] = cmp.Or(r.skipped[directory], reason)
}

func (r *overlayReader) skipAll(entries []*jsontree.Node, reason string) {
	for _, entry := range entries {
		if directory := entry.Get("directory"); directory != nil {
			r.skip(directory.Text, reason)
		}
	}
}

// isValid reports whether the game can read a section. It cannot use a part of one.
func (r *overlayReader) isValid(section string, entries []*jsontree.Node) bool {
	var faults []*codec.Problem
	if r.Pack.Format > lastWithoutMinor && section == gameOverlays {
		for _, problem := range validateOverlays(entries) {
			if predatesMinors(r.Meta.Get("pack")) {
				r.misdeclares(problem)
			} else {
				faults = append(faults, problem)
			}
		}
	}
	for _, entry := range entries {
		if _, ok := directoryOf(entry); !ok {
			directory := entry.Get("directory")
			const want = `got %s for "directory", want the name of a folder in the pack`
			faults = append(faults, invalid(cmp.Or(directory, entry), want, directory.Describe()))
		}
	}
	for _, fault := range faults {
		fault.Message += fmt.Sprintf("; the game drops the whole of %q, so no overlay applies", section)
		r.refuse(fault)
	}
	return len(faults) == 0
}

func (r *overlayReader) read(section string, entry *jsontree.Node) {
	directory := entry.Get("directory").Text
	formats, hasFormats := rangeOf(entry, "formats")
	switch {
	case section == mod.FabricOverlays: // it has no formats
	case !hasFormats:
		r.warn(codec.ProblemAt(entry, IgnoredFolder, "overlay %q declares no formats, so it is skipped", directory))
		r.skip(directory, "its entry declares no formats")
		return
	case !formats.meets(r.game):
		r.skip(directory, fmt.Sprintf("it is for other versions, from format %d", formats.min.major))
		return
	}
	if r.holds(section, entry, directory) && !slices.Contains(r.Overlays, directory) {
		r.Overlays = append(r.Overlays, directory)
		r.latest = max(r.latest, upgrade.Format(formats.min.major))
	}
}

// holds follows an entry's conditions. An overlay that cannot be decided is left off.
func (r *overlayReader) holds(section string, entry *jsontree.Node, directory string) bool {
	verdict := r.JudgeOverlay(section, entry)
	for _, problem := range verdict.Errors {
		r.refuse(problem)
	}
	for _, problem := range verdict.Warnings {
		r.warn(problem)
	}
	if on, isDecided := r.decided[directory]; isDecided {
		for n := range cmp.Or(mod.ConditionsIn(entry), entry.Get("condition")).All() {
			if on && n.Is(jsontree.String) {
				r.assumed = append(r.assumed, n.Text)
			}
		}
		return on
	}
	switch verdict.Outcome {
	case mod.Fails:
		r.skip(directory, "its condition fails: "+verdict.Reason)
	case mod.Undecided:
		r.skip(directory, "its condition is undecided: "+verdict.Reason)
		if r.files.Has(directory) {
			r.undecided = append(r.undecided, directory)
		}
	}
	return verdict.Outcome == mod.Holds
}
