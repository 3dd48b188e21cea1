package upgrade

import "fmt"

// This file judges the game's ids that only some versions have.

func (j *judge) refuseNewerID(r mention) {
	arrival, release := Arrival(r.registry, r.id), releaseOf(r.registry, r.id)
	if release <= j.file.first().release() || j.file.Declared.Guessed || j.stack.Defines(r.registry, r.id) {
		return
	}
	note := Note{Place: r.at.Place, ID: r.id, Fix: fixForNewer(r.registry, r.id, release)}
	note.Message = fmt.Sprintf("%s is new in %s", r, release.Version())
	switch lacked := j.file.lacks(arrival); {
	case lacked && j.file.allBefore(r.strictFrom):
		// The game carries on without it, which Apply tells of.
	case lacked && j.file.Declared.Mod && r.registry == blockRegistry:
		note.Message += ", so " + j.file.version() + " has it only if a mod's code adds it"
		j.add(MissingID, note)
	case lacked && j.file.first() < r.strictFrom:
		j.outdate(r.strictFrom, note.Place, note.Message+"; a missing one is refused from "+r.strictFrom.Version())
	case lacked, arrival > j.file.first() && arrival <= j.file.last():
		j.needs(arrival, note)
	case j.file.lacks(release):
		note.Message += "; " + j.file.version() + " has it only as an experiment, which the pack does not turn on"
		j.add(MissingID, note)
	}
}

func fixForNewer(registry, id string, since Format) string {
	if old := oldName(renamedBlocks, shorten(id)); old != "" && registry == blockRegistry {
		return fmt.Sprintf("write %s, or declare format %d or later", old, since)
	}
	return fixForNewerShape(since)
}

// noteOlderID is for an id that the later of the declared versions have dropped. If all
// of them have, the upgrade leaves it for the decoder to refuse.
func (j *judge) noteOlderID(r mention) {
	change, gone := IDHistory(r.registry, r.id)
	if gone && j.file.first() < change.Since && change.Since <= j.file.Format && !j.stack.Defines(r.registry, r.id) {
		j.outdate(change.Since, r.at.Place, change.Message)
	}
}
