package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hzsh/worldgen/codec"
	"hzsh/worldgen/datapack"
	"hzsh/worldgen/jsontree"
	"hzsh/worldgen/resource"
	"hzsh/worldgen/suggest"
)

// A silence hides the findings of one code.
type silence struct {
	code     codec.Code
	resource *regexp.Regexp // nil for any
	pack     *datapack.Pack // whose pack.mcmeta holds it; nil for every pack
}

func (s silence) covers(f Finding) bool {
	if s.code != f.Code || s.pack != nil && s.pack != f.pack {
		return false
	}
	return s.resource == nil || s.resource.MatchString(f.Resource) || s.resource.MatchString(resource.Short(f.Resource))
}

func parseSilences(texts []string) ([]silence, error) {
	var silences []silence
	for _, text := range texts {
		s, err := parseSilence(text)
		if err != nil {
			return nil, fmt.Errorf("cannot ignore %q: %w", text, err)
		}
		silences = append(silences, s)
	}
	return silences, nil
}

// parseSilence reads CODE, or CODE=RESOURCE in which * stands for any text.
func parseSilence(text string) (silence, error) {
	code, pattern, hasPattern := strings.Cut(text, "=")
	s := silence{code: codec.Code(code)}
	if !slices.Contains(codes, s.code) {
		var known []string
		for _, each := range codes {
			known = append(known, string(each))
		}
		return s, fmt.Errorf("got %q, want the code of a finding, or CODE=RESOURCE%s", code, suggest.Hint(code, known))
	}
	if !hasPattern {
		return s, nil
	}
	var err error
	s.resource, err = regexp.Compile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$")
	return s, err
}

// packSilences reads {"hzsh": {"ignore": [...]}} from each pack.mcmeta, where
// the game passes over sections that it does not know.
func (c *checker) packSilences() []silence {
	var silences []silence
	for _, pack := range c.packs() {
		list := pack.Meta.Get("hzsh").Get("ignore")
		if list == nil {
			continue
		}
		if !list.Is(jsontree.Array) {
			message := fmt.Sprintf(`got %s, want a list such as ["unused=lab:old/*"]`, list.Describe())
			c.reportBadSilence(pack, list, message)
		}
		for _, item := range list.Items {
			s, err := parseSilence(item.Text)
			if err != nil {
				c.reportBadSilence(pack, item, err.Error())
				continue
			}
			s.pack = pack
			silences = append(silences, s)
		}
	}
	return silences
}

func (c *checker) reportBadSilence(pack *datapack.Pack, n *jsontree.Node, message string) {
	c.add(c.aboutPack(pack, Warning, &codec.Problem{Code: codec.InvalidValue, Place: n.Place, Message: message}))
}
