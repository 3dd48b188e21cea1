package upgrade

import (
	"slices"
	"strings"

	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
)

// This file undoes blocks.go and tags.go: it gives each block tag its meaning in the target's version.

// formerTag returns the id of the tag that had the same meaning in the target's version. It
// returns the id as it is if there was no other.
func (w *writer) formerTag(id string) string {
	since := never
	name := shorten(id)
	for old, change := range tagChanges {
		isSuccessor := change.renamed == name || change.all && change.rest == name
		if isSuccessor && w.before(change.since) && change.since < since {
			id = resource.Qualify(old)
			since = change.since
		}
	}
	return id
}

// membersOf returns the names of the blocks in a set.
func (w *writer) membersOf(blocks *node) (names []string) {
	if tag := tagOf(blocks); tag != "" {
		members, _ := w.Library.Tag(blockRegistry, resource.Qualify(tag))
		blocks = set(members...)
	}
	for _, n := range itemsOf(blocks) {
		names = append(names, nameOf(n))
	}
	return names
}

// listFor returns the blocks to write in place of a tag that the target has with more members,
// or that it lacks although vanilla's plants need it. It returns nil for any other.
func (w *writer) listFor(tag string) []string {
	change := tagChanges[tag]
	isLarger := change.lost != nil && w.before(change.since)
	isMissing := slices.Contains([]string{"air", tuffTag, "cannot_support_kelp"}, tag) && w.lacksID(blockTagRegistry, tag)
	if !isLarger && !isMissing {
		return nil
	}
	return w.membersOf(tagID(tag))
}

const (
	deepslateTag = "deepslate_ore_replaceables"
	tuffTag      = "height_specific_ore_replaceables"
)

func ruleTest(kind string) *node { return object().Set("predicate_type", id(kind)) }

func tagRule(tag string) *node { return ruleTest("tag_match").Set("tag", id(tag)) }

func joinedRules(kind string, rules ...*node) *node {
	return ruleTest(kind).Set("rules", list(rules...))
}

// retag mends the tags that s names. The names themselves change last: see restoreIDs.
func (w *writer) retag(s site) {
	if s.inMod {
		return
	}
	for _, key := range []string{"target", "input_predicate", "location_predicate"} {
		w.retagRule(s.Get(key))
	}
	if len(itemsOf(s.Get("predicates"))) == 2 && typeOf(s.node) == "any_of" {
		deepslate := s.Get("predicates").Items[0]
		tuff := deepslate.Clone().Set("tag", id(tuffTag))
		if nameOf(deepslate.Get("tag")) == deepslateTag && alike(s.Get("predicates").Items[1], tuff) {
			replace(s.node, deepslate)
			return
		}
	}
	if blocks := w.listFor(nameOf(s.Get("tag"))); blocks != nil && typeOf(s.node) == "matching_block_tag" {
		rekey(s.node, "tag", "blocks")
		s.Set("type", id("matching_blocks")).Set("blocks", set(blocks...))
	}
	for _, m := range s.Members {
		if !slices.Contains(setKeys, m.Key) || s.role == carverRole {
			continue
		}
		if blocks := w.listFor(tagOf(m.Value)); blocks != nil {
			replace(m.Value, set(blocks...))
		}
		for tag, change := range tagChanges {
			if change.retired != nil && w.before(change.since) && alike(m.Value, set(change.retired...)) {
				replace(m.Value, tagID(tag))
			}
		}
		if isTagOnly(s, m.Key) && tagOf(m.Value) == "" && w.before(v26_2) {
			replace(m.Value, text("#"+w.tagFor(m.Value)))
		}
	}
}

// tagFor gives a list of blocks a tag of its own, for a field that takes nothing else.
func (w *writer) tagFor(blocks *node) string {
	return w.fileFor(blockTagRegistry, object().Set("values", list(itemsOf(blocks)...)))
}

// retagRule leaves a rule test that is one of the old ones, or an any_of of those, if it can.
func (w *writer) retagRule(test *node) {
	if !has(test, "predicate_type") {
		return
	}
	if old := oldOreTarget(test); old != "" {
		w.note(Differs, test, "", "before 26.3 an ore in tuff is always the deepslate one, whatever its height")
		replace(test, tagRule(old))
		return
	}
	if alike(test, joinedRules("any_of", tagRule(deepslateTag), tagRule(tuffTag))) {
		replace(test, tagRule(deepslateTag))
		return
	}
	if blocks := w.listFor(nameOf(test.Get("tag"))); blocks != nil {
		var each []*node
		for _, block := range blocks {
			each = append(each, ruleTest("block_match").Set("block", id(block)))
		}
		replace(test, joinedRules("any_of", each...))
	}
	for _, inner := range itemsOf(test.Get("rules")) {
		w.retagRule(inner)
	}
}

// oldOreTarget returns the tag that vanilla's ores tested where they now have this test, or "".
func oldOreTarget(test *node) string {
	byHeight := func(tag string, lowest, highest int64) *node {
		height := ruleTest("height_match").Set("min_inclusive", integer(lowest)).Set("max_inclusive", integer(highest))
		noTuff := ruleTest("not").Set("rule", tagRule(tuffTag))
		return joinedRules("any_of", joinedRules("all_of", tagRule(tuffTag), height), joinedRules("all_of", noTuff, tagRule(tag)))
	}
	switch {
	case nameOf(test.Get("predicate_type")) != "any_of":
	case alike(test, byHeight("stone_ore_replaceables", 0, 2031)):
		return "stone_ore_replaceables"
	case alike(test, byHeight(deepslateTag, -2032, 8)):
		return deepslateTag
	}
	return ""
}

// undoAnyOf gives each alternative of an ore's target, or of a processor's rule, an entry of its own.
func (w *writer) undoAnyOf(s site) {
	for listKey, testKeys := range map[string][]string{"targets": {"target"}, "rules": {"input_predicate", "location_predicate"}} {
		entries := s.Get(listKey)
		if !entries.Is(jsontree.Array) || s.inMod {
			continue
		}
		for _, key := range testKeys {
			var spread []*node
			for _, entry := range entries.Items {
				spread = append(spread, w.alternatives(entry, key)...)
			}
			entries.Items = spread
		}
	}
}

func (w *writer) alternatives(entry *node, key string) (entries []*node) {
	test := entry.Get(key)
	if nameOf(test.Get("predicate_type")) != "any_of" {
		return []*node{entry}
	}
	entry.Set(key, object())
	for _, alternative := range itemsOf(test.Get("rules")) {
		if w.spend(entry, test) {
			entries = append(entries, w.alternatives(entry.Clone().Set(key, alternative), key)...)
		}
	}
	return entries
}

// writeTag mends the members of a tag file, but for their names: see restoreIDs.
func (w *writer) writeTag() {
	registry, isTag := strings.CutPrefix(w.file.Registry, tagRegistryPrefix)
	values := w.file.Root.Get("values")
	if !isTag || !values.Is(jsontree.Array) {
		return
	}
	change := tagChanges[shorten(w.file.ID)]
	if w.before(change.since) && change.retired != nil {
		// The upgrade put vanilla's members first, and the target's version supplies them again.
		if n := len(change.retired); len(values.Items) >= n && alike(list(values.Items[:n]...), set(change.retired...)) {
			values.Items = values.Items[n:]
		}
	}
	if w.before(change.since) && isSet(w.file.Root.Get("replace")) && !listsAll(values, change.lost) {
		w.note(Manual, w.file.Root, "add them, if they are to stay", "before %s this tag also held %s, and this file replaces it",
			change.since.Version(), strings.Join(change.lost, ", "))
	}
	hasTag := func(tag string) bool {
		return slices.ContainsFunc(values.Items, func(entry *node) bool { return tagOf(valueOf(entry)) == tag })
	}
	isOldDeepslate := hasTag(deepslateTag) && hasTag(tuffTag)
	var entries []*node
	for _, entry := range values.Items {
		value := valueOf(entry)
		names := []string{value.Text}
		switch tag := tagOf(value); {
		case registry == featureRegistry:
			if wholes, isPlant := w.wholesOf(nameOf(value)); isPlant && len(wholes) > 0 {
				names = []string{resource.Qualify(wholes[0].old)}
			}
		case registry != blockRegistry, isOldDeepslate && tag == deepslateTag:
		case isOldDeepslate && tag == tuffTag:
			names = nil
		case w.listFor(tag) != nil:
			names = nil
			for _, block := range w.listFor(tag) {
				names = append(names, resource.Qualify(block))
			}
		}
		for _, name := range names {
			copied := entry.Clone()
			valueOf(copied).Text = name
			entries = append(entries, copied)
		}
	}
	values.Items = entries
	w.noteEarlyTag(w.file.Root, Arrival(w.file.Registry, w.formerID(w.file.Registry, w.file.ID)))
}

// noteEarlyTag is for a file that adds to one of the game's tags, which may be newer than the target.
func (w *writer) noteEarlyTag(tag *node, since Format) {
	if w.before(since) {
		w.note(Manual, tag, "", "the game has the tag #%s since %s, and does nothing with it before", w.file.ID, since.Version())
	}
}
