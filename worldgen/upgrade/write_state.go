package upgrade

import "hzsh/worldgen/jsontree"

// spellOutState gives a block state that is only an id its long form, which the steps can undo.
func spellOutState(n *node) {
	if n.Is(jsontree.String) {
		replace(n, state(n.Text))
	}
}

// writeState returns a block state of 26.3, in either of its forms, as the target has it.
// It is for states that stand where no walk comes.
func (w *writer) writeState(n *node) *node {
	n = n.Clone()
	spellOutState(n)
	w.undo(site{node: n})
	return n
}

func undoStateKeys(_ *writer, s site) {
	if s.role == otherRole && s.Get("id").Is(jsontree.String) && !has(s.node, "type") && !has(s.node, "Name") {
		rekey(s.node, "id", "Name")
		rekey(s.node, "properties", "Properties")
	}
}

// undoValueWrapper is for 1.20 to 1.20.4.
func undoValueWrapper(_ *writer, s site) {
	if lacksValueWrapper(s) {
		fields := object()
		for _, m := range s.Members {
			if m.Key != "type" {
				fields.Members = append(fields.Members, m)
			}
		}
		replace(s.node, object().Set("type", s.Get("type")).Set("value", fields))
	}
}

// undoConfig moves the fields of a feature or a carver under "config". Remarks stay beside the type.
func undoConfig(_ *writer, s site) {
	if s.role != featureRole && s.role != carverRole || !has(s.node, "type") || has(s.node, "config") {
		return
	}
	config, outer := object(), object()
	for _, m := range s.Members {
		if m.Key == "type" || isRemark(m.Key) {
			outer.Members = append(outer.Members, m)
		} else {
			config.Members = append(config.Members, m)
		}
	}
	replace(s.node, outer.Set("config", config))
}

func undoFlatCarvers(_ *writer, s site) {
	switch carvers := s.Get("carvers"); {
	case s.role != biomeRole || carvers == nil || hasCarvingSteps(carvers):
	case carvers.Is(jsontree.Array) && len(carvers.Items) == 0:
		s.Set("carvers", object())
	default:
		s.Set("carvers", object().Set("air", carvers))
	}
}
