package upgrade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// Judge tells how the versions that a pack declares would take one of its files,
// in what [Apply] does not say: what they refuse, and the keys that only a rebuilt
// object loses. For a pack of the current format, the fix for a removed type includes
// the JSON that replaces it. A note on a type has the place of the type's name, as the
// decoder's problem has.
func Judge(file File, stack Stack) []Note {
	if file.Root == nil {
		return nil
	}
	j := judge{file: file, stack: stack}
	u := newUpgrader(file, stack)
	u.readAsDeclared()
	u.walk(j.refuseNewer)
	u.walk(j.noteStrayKeys)
	for _, r := range mentionsIn(file.Registry, u.root) {
		j.refuseNewerID(r)
		j.noteOlderID(r)
	}
	u.walk(j.noteOutdatedSoil)
	u.reshaping = j.refuseOlder
	u.walk(u.reshape)
	if file.Registry == blockTagRegistry {
		j.refuseOldMembers()
	}
	if slices.ContainsFunc(j.notes, func(n Note) bool { return n.Kind == Refused }) {
		return j.notes
	}
	for _, edge := range []*partialFault{j.tooNew, j.tooOld} {
		if edge != nil {
			j.notes = append(j.notes, edge.note)
		}
	}
	return j.notes
}

type judge struct {
	file  File
	stack Stack
	notes []Note

	// Of what only some declared versions refuse, the last to come and the first to go.
	tooNew, tooOld *partialFault
}

// A partialFault is something that the versions on one side of a format refuse.
type partialFault struct {
	note  Note
	since Format
}

func (j *judge) add(kind NoteKind, note Note) {
	note.Kind = kind
	j.notes = addNote(j.notes, note)
}

// needs judges something that only the versions from a format on can read.
func (j *judge) needs(since Format, note Note) {
	switch {
	case since > j.file.last():
		note.Message += ", and the pack declares no version after " + j.file.version()
		j.add(Refused, note)
	case since > j.file.first().release() && (j.tooNew == nil || since > j.tooNew.since):
		note.Kind = Outdated
		note.Message += ", and the pack declares versions from " + j.file.first().Version()
		note.Fix = "add an overlay for the earlier versions, or raise the lowest declared format"
		j.tooNew = &partialFault{note, since}
	}
}

// outdate records something that the declared versions from a format on do not read.
func (j *judge) outdate(since Format, place jsontree.Place, message string) {
	if j.tooOld == nil || since < j.tooOld.since {
		j.tooOld = &partialFault{since: since, note: Note{
			Kind: Outdated, Place: place,
			Message: message + ", and the pack declares versions up to " + j.file.version(),
			Fix:     "add an overlay for the later versions, or lower the declared format",
		}}
	}
}

func (j *judge) refuseOlder(step step, s site) {
	if step.since > j.file.Format || s.inMod || s.isFlatLayer() {
		return
	}
	change := step.change()
	note := Note{Place: step.placeIn(s), Message: change.Message, Fix: change.Fix}
	if step.since > j.file.first() {
		j.outdate(step.since, note.Place, note.Message)
		return
	}
	if step.isType {
		note.Type = resource.Qualify(step.name)
	}
	if step.isType && j.file.Format == Current {
		note.Fix += replacement(s.node, s.role)
	}
	j.add(Refused, note)
}

// noteOutdatedSoil is for a pack that ends at 26.1, which loads an old tree but ignores its soil.
func (j *judge) noteOutdatedSoil(s site) {
	config := configOf(s)
	if s.isFeature("tree") && j.file.Format == v26_1 && has(config, "dirt_provider") && !has(config, "below_trunk_provider") {
		j.outdate(v26_1, placeOfKey(config, "dirt_provider"), "dirt_provider is ignored from 26.1")
	}
}

// refuseOldMembers looks in a block tag for renamed blocks. One that is required
// makes the game drop the whole tag.
func (j *judge) refuseOldMembers() {
	for _, entry := range itemsOf(j.file.Root.Get("values")) {
		value := valueOf(entry)
		if renamedBlocks[nameOf(value)] != "" && !isOptional(entry) {
			step, _ := stepFor(nameOf(value))
			j.refuseOlder(step, site{node: value})
		}
	}
}

// placeIn returns where in s the thing that went stands.
func (step step) placeIn(s site) jsontree.Place {
	switch {
	case step.isType:
		return cmp.Or(s.Get("type"), s.node).Place
	case s.role == biomeRole:
		return s.Get("carvers").Place
	}
	for _, n := range blocksAt(s) {
		if step.name != "" && nameOf(n) == step.name {
			return n.Place
		}
	}
	return cmp.Or(placeOfKey(s.node, step.name), placeOfKey(s.Get("noise_router"), step.name), s.Place)
}

// noteStrayKeys finds the unknown keys of the objects that an upgrade builds anew,
// which the decoder thus never sees.
func (j *judge) noteStrayKeys(s site) {
	kind := typeOf(s.node)
	isRemoved := slices.ContainsFunc(removals, func(r removal) bool { return r.name == kind })
	isRebuilt := isRemoved && s.role == featureRole || kind == "simple_state_provider" || kind == "weird_scaled_sampler"
	if !isRebuilt || s.inMod || !j.file.allBefore(v26_3) {
		return
	}
	for _, m := range fieldsAt(s).Members {
		if isConsumed(kind, m.Key) || isRemark(m.Key) {
			continue
		}
		note := Note{Place: m.Place, Key: m.Key, Fix: "remove it"}
		note.Message = fmt.Sprintf("unknown field %q, which the game ignores", m.Key)
		if closest := suggest.Closest(m.Key, strings.Fields(consumedKeys[kind])); closest != "" {
			note.Fix = "did you mean " + closest + "?"
		}
		j.add(Ignored, note)
	}
}

// trusting is the Stack for a file on its own: whatever it names exists.
type trusting struct{}

func (trusting) Has(string, string) bool              { return true }
func (trusting) Defines(string, string) bool          { return true }
func (trusting) FieldKind(string) jsontree.Kind       { return jsontree.Null }
func (trusting) IsField(string) bool                  { return false }
func (trusting) IDs(string) []string                  { return nil }
func (trusting) Survey() *Survey                      { return &Survey{} }
func (trusting) Original(string, string) (File, bool) { return File{}, false }
func (trusting) Overridden(string, string) []File     { return nil }
func (trusting) Tag(string, string) ([]string, error) { return nil, nil }
func (trusting) Replaces(string, string) bool         { return false }
