package protocol

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/houserule-lang/houserule/cmd/internal/bundled"
	"github.com/houserule-lang/houserule/eval"
	"github.com/houserule-lang/houserule/lang"
	"github.com/houserule-lang/houserule/rulesets"
)

const extension = ".rules"

// shelf holds the rulesets that requests can name, and what has been made from them.
type shelf struct {
	options []eval.Option
	// bundled holds those that have been asked for. The one called "" is just the standard library.
	bundled  *cache[string, *ruleset]
	loaded   map[string]*ruleset // changes only while no other request is being answered
	variants *cache[variantKey, *eval.Rules]
	lines    *cache[lineKey, *line]
}

// ruleset is loaded rules, with the text to load them again under other settings.
type ruleset struct {
	name, source string
	rules        *eval.Rules
	description  *eval.Description
	kinds        map[string]string // of the settings and the fields, by folded name
}

type variantKey struct {
	base     *ruleset
	settings string
}

func newShelf(opts []eval.Option) *shelf {
	const maxVariants, maxLines, maxLineBytes = 256, 4096, 1 << 20
	return &shelf{
		options: slices.Concat([]eval.Option{eval.Library(rulesets.FS)}, opts, []eval.Option{eval.Files(nil)}),
		bundled: newCache[string, *ruleset](len(bundled.Names())+1, 0), loaded: map[string]*ruleset{},
		variants: newCache[variantKey, *eval.Rules](maxVariants, maxLoadedBytes),
		lines:    newCache[lineKey, *line](maxLines, maxLineBytes),
	}
}

// find returns a loaded or a bundled ruleset.
func (s *shelf) find(ctx context.Context, name string) (*ruleset, error) {
	if set := s.loaded[name]; set != nil {
		return set, nil
	}
	key := strings.ToLower(name)
	if set, ok := s.bundled.get(key); ok {
		return set, nil
	}
	source, err := rulesets.FS.ReadFile(key + extension)
	if err != nil && name != "" {
		missing := mistake("there is no ruleset called %.100q", name)
		if strings.ContainsAny(name, `./\`) {
			return nil, missing.fix(`files are never read: send the text with "load" first`)
		}
		return nil, missing.among(name, slices.Concat(bundled.Names(), sortedKeys(s.loaded)))
	}
	// The name in errors is the one that they have when another ruleset extends this one.
	set, err := s.prepare(ctx, key+extension, string(source))
	if err == nil {
		s.bundled.put(key, set, 0)
	}
	return set, err
}

func (s *shelf) prepare(ctx context.Context, name, source string) (*ruleset, error) {
	rules, err := eval.Load(ctx, name, source, s.options...)
	if err != nil {
		return nil, err
	}
	set := &ruleset{name, source, rules, rules.Describe(), map[string]string{}}
	for _, field := range set.description.Fields {
		set.kinds[lang.Fold(field.Name)] = fieldKind
	}
	for _, setting := range set.description.Settings {
		set.kinds[lang.Fold(setting.Name)] = settingKind
	}
	return set, nil
}

const fieldKind, settingKind = "field", "setting"

// variant returns the rules with some settings turned.
func (s *shelf) variant(ctx context.Context, set *ruleset, settings map[string]any) (*eval.Rules, error) {
	if len(settings) == 0 {
		return set.rules, nil
	}
	text, err := json.Marshal(settings)
	if err != nil {
		return nil, err
	}
	key := variantKey{set, string(text)}
	if rules, ok := s.variants.get(key); ok {
		return rules, nil
	}
	options := slices.Clone(s.options)
	for _, name := range sortedKeys(settings) {
		options = append(options, eval.Set(name, settings[name]))
	}
	rules, err := eval.Load(ctx, set.name, set.source, options...)
	if err == nil {
		s.variants.put(key, rules, len(set.source)+len(text))
	}
	return rules, err
}

// room reports why a text cannot be loaded under a name, if it cannot.
func (s *shelf) room(name string, size int) error {
	count, total := 1, size
	for other, set := range s.loaded {
		if other != name {
			count, total = count+1, total+len(set.source)
		}
	}
	switch {
	case len(name) > maxNameBytes || strings.ContainsFunc(name, unicode.IsControl):
		return mistake("a ruleset's name must be one line of at most %d bytes", maxNameBytes)
	case slices.Contains(bundled.Names(), strings.ToLower(name)):
		return mistake("%q is the name of a bundled ruleset", name).fix("choose another name")
	case size > maxSourceBytes:
		return tooMuchSource()
	case count > maxRulesets:
		return mistake("%d rulesets are loaded, which is the limit", maxRulesets).fix("unload one first")
	case total > maxLoadedBytes:
		return mistake("the loaded rulesets would come to more than %d MiB, which is the limit", maxLoadedBytes>>20).fix("unload one first")
	}
	return nil
}

func tooMuchSource() error {
	return mistake("this text is more than %d MiB, which is the limit", maxSourceBytes>>20)
}

// forget drops a loaded ruleset, and all that could keep it in memory.
func (s *shelf) forget(name string) {
	if s.loaded[name] != nil {
		delete(s.loaded, name)
		s.variants.clear()
		s.lines.clear()
	}
}
