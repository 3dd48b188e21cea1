package savedata

import (
	"regexp"
	"strings"

	"hzsh/worldgen/block"
	"hzsh/worldgen/resource"
)

var (
	stateText    = regexp.MustCompile(`^([a-z0-9_:/.-]+)(\[[^\]]*\]?)?`)
	propertyText = regexp.MustCompile(`^\s*["']?([\w.+-]+)["']?\s*=\s*["']?([\w.+-]+)["']?\s*$`)
)

// FinalState reads the final_state of a jigsaw block of version v. It is as strict
// as a command: it reports false for an unknown block, property or value.
// Whatever follows the state, such as {data}, is passed over. A block of another
// namespace is taken for a mod's, and becomes a placeholder.
func (v Version) FinalState(text string) (block.State, bool) {
	match := stateText.FindStringSubmatch(text)
	if match == nil {
		return block.Air, false
	}
	properties, ok := propertiesIn(match[2])
	if !ok {
		return block.Air, false
	}
	s, err := v.state(match[1], properties) // which brings the properties up to date too
	if err != nil || Nonexistent(s) {
		return block.Air, false
	}
	for key, value := range properties {
		if _, err := s.Set(key, value); err != nil {
			return block.Air, false
		}
	}
	return s, true
}

// propertiesIn reads "" or [key=value,...], in which no key may repeat.
func propertiesIn(brackets string) (map[string]string, bool) {
	properties := map[string]string{}
	if brackets == "" {
		return properties, true
	}
	inside, closed := strings.CutSuffix(brackets[1:], "]")
	pairs := strings.Split(inside, ",")
	if last := len(pairs) - 1; strings.TrimSpace(pairs[last]) == "" {
		pairs = pairs[:last]
	}
	for _, pair := range pairs {
		match := propertyText.FindStringSubmatch(pair)
		if match == nil || properties[match[1]] != "" {
			return nil, false
		}
		properties[match[1]] = match[2]
	}
	return properties, closed
}

// Nonexistent reports whether s stands for a block that is neither the game's nor a mod's.
func Nonexistent(s block.State) bool {
	return s.Block().IsPlaceholder() && resource.InGame(s.Block().Name())
}
