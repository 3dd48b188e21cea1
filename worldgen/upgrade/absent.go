package upgrade

// This file is for the ids that a pack's own version lacked, and did without.

// emptyNewerTags reads a tag that the game gained later as empty, where the
// pack's own version read a missing one so.
func (u *upgrader) emptyNewerTags() {
	for _, r := range mentionsIn(u.file.Registry, u.root) {
		arrival := Arrival(r.registry, r.id)
		if !r.isTag() || !u.file.lacks(arrival) || !u.file.allBefore(r.strictFrom) || u.stack.Defines(r.registry, r.id) {
			continue
		}
		u.note(MissingID, r.at, "define the tag, or list its members",
			"%s is new in %s, so in %s it is empty", r, arrival.Version(), u.file.version())
		switch {
		case r.test == nil:
			replace(r.at, list())
		case has(r.test, "predicate_type"):
			always := object().Set("predicate_type", id("always_true"))
			replace(r.test, object().Set("predicate_type", id("not")).Set("rule", always))
		default:
			replace(r.test, not(typed("true")))
		}
	}
}
