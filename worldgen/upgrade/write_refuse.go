package upgrade

import (
	"strings"
)

// This file is the last of a writer's work: what is still of a later version is refused.

// restoreIDs gives the game's ids their names in the target's version, and refuses those that it lacks.
func (w *writer) restoreIDs() {
	found := mentionsIn(w.file.Registry, w.file.Root)
	w.walk(func(s site) {
		if s.inMod { // whatever the mod does with a state, the game reads it
			found.add(blockRegistry, s.Get("Name"), Oldest)
		}
	})
	for _, r := range found {
		r.id = w.restoreID(r)
		w.refuseNewerID(r)
		w.refuseOlderID(r)
	}
	// The game does without an optional member of a tag that it lacks.
	if registry, isTag := strings.CutPrefix(w.file.Registry, tagRegistryPrefix); isTag {
		found = nil
		for _, entry := range itemsOf(w.file.Root.Get("values")) {
			if isOptional(entry) {
				found.add(registry, valueOf(entry), Oldest)
			}
		}
		for _, entry := range itemsOf(w.file.Root.Get("remove")) {
			found.add(registry, valueOf(entry), Oldest)
		}
		for _, r := range found {
			w.restoreID(r)
		}
	}
}

func (w *writer) restoreID(r mention) string {
	former := w.formerID(r.registry, r.id)
	if former == r.id {
		return former
	}
	if tagOf(r.at) != "" {
		r.at.Text = "#" + former
	} else {
		r.at.Text = former
	}
	return former
}

func (w *writer) refuseNewerID(r mention) {
	arrival, release := Arrival(r.registry, r.id), releaseOf(r.registry, r.id)
	if !w.before(release) || w.Library.Defines(r.registry, r.id) {
		return
	}
	fix := ""
	if r.isTag() {
		fix = "list its members, or make a tag of your own"
	}
	if arrival == release {
		w.refuse(r.at, release, r.String(), fix)
		return
	}
	w.note(Unwritable, r.at, fix, "%s is new in %s (and an experiment from %s)", r, release.Version(), arrival.Version())
}

// refuseOlderID is for what a script took from an older version's game data.
func (w *writer) refuseOlderID(r mention) {
	change, gone := IDHistory(r.registry, r.id)
	if gone && !w.before(change.Since) && !w.Library.Defines(r.registry, r.id) && w.Library.Tree(r.registry, r.id) != nil {
		w.note(Unwritable, r.at, change.Fix, "%s", change.Message)
	}
}

// refuseNewer is for the types, the shapes and the keys that no step could undo.
func (w *writer) refuseNewer(s site) {
	if s.inMod {
		return
	}
	if since, name := newerType(s); w.before(since) {
		w.refuse(s.node, since, name, "")
		return
	}
	if since, what := newerShape(s); w.before(since) && !w.noStates[s.node] {
		w.refuse(s.node, since, what, "")
	}
	fields := fieldsAt(s)
	for _, m := range fields.Members {
		if since, what, fix := newerValue(s, m); w.before(since) {
			w.refuse(m.Value, since, what, fix)
		}
	}
	gained := newerKeys[typeOf(s.node)]
	for key := range strings.FieldsSeq(gained.keys) {
		if w.before(gained.since) && has(fields, key) && (s.role == featureRole || s.role == otherRole) {
			w.refuse(fields.Get(key), gained.since, "a "+key+" of one's own for "+typeOf(s.node), "")
		}
	}
}
