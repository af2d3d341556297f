package session

import (
	"bytes"
	"context"
	"errors"

	"github.com/houserule-lang/houserule/eval"
	"github.com/houserule-lang/houserule/eval/sheets"
	"github.com/houserule-lang/houserule/rulesets"
)

// build makes a session from its inputs alone.
func build(ctx context.Context, in inputs) (*Session, error) {
	s := &Session{inputs: in, notices: map[string][]string{}}
	for _, stage := range []func(context.Context) error{s.load, s.readCharacters, s.changeFields, s.keepLets} {
		if err := stage(ctx); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Session) load(ctx context.Context) (err error) {
	options := append(s.files.Options(), eval.Library(rulesets.FS))
	for _, typed := range s.stepsOf(declaration) {
		options = append(options, eval.Append("", typed.value.(string)))
	}
	for _, turned := range s.stepsOf(setting) {
		options = append(options, eval.Set(turned.name, turned.value))
	}
	if s.ruleset == "" {
		s.rules, err = eval.Load(ctx, "", "", options...)
	} else {
		s.rules, err = eval.Open(ctx, s.ruleset, options...)
	}
	if err == nil {
		s.rules = s.rules.With(s.run...)
	}
	return err
}

// readCharacters reports the mistakes of all the files at once.
func (s *Session) readCharacters(ctx context.Context) error {
	var mistakes []error
	files := s.stepsOf(characterFile)
	for _, file := range files {
		mistakes = append(mistakes, s.readFile(ctx, file.name))
	}
	if err := errors.Join(mistakes...); err != nil {
		return err
	}
	party := s.rules.Party()
	if s.party = len(party); len(files) > 0 && len(party) == 1 {
		s.actor = party[0]
	}
	return nil
}

func (s *Session) readFile(ctx context.Context, path string) error {
	data, err := s.files.Bytes(path)
	if err != nil {
		return err
	}
	characters, notices, err := sheets.Read(ctx, s.rules, path, bytes.NewReader(data))
	if err != nil {
		return err
	}
	rules, err := s.rules.WithCharacters(characters...)
	if err == nil {
		s.rules, s.notices[path] = rules, notices
	}
	return err
}

// changeFields also settles who acts, since that may be the nameless character.
func (s *Session) changeFields(context.Context) error {
	var nameless *eval.Character
	for _, change := range s.stepsOf(field) {
		character, err := s.apply(change, nameless)
		switch {
		case err != nil:
			return err
		case change.who == "":
			nameless = character
		default:
			if s.rules, err = overlay(s.rules, character); err != nil {
				return err
			}
		}
	}
	name := s.ActorName()
	for _, chosen := range s.stepsOf(acting) {
		name = chosen.name
	}
	var err error
	if s.actor = nameless; name != "" {
		s.actor, err = s.rules.Character(name)
	}
	if err == nil {
		_, err = s.cast(s.actor) // so that a bad field of whoever acts is reported now
	}
	return err
}

// apply returns the owner of a field, with that field changed.
func (s *Session) apply(change step, nameless *eval.Character) (owner *eval.Character, err error) {
	if owner = nameless; change.who != "" {
		if owner, err = s.rules.Character(change.who); err != nil {
			return nil, err
		}
	}
	return s.changed(owner, map[string]any{change.name: change.value})
}

// changed returns a character with other fields, or a nameless one in place of nil.
func (s *Session) changed(character *eval.Character, fields map[string]any) (*eval.Character, error) {
	if character == nil {
		return s.rules.NewCharacter("", fields)
	}
	return s.rules.Change(character, fields)
}

// overlay makes a character's name mean a changed version of it. Whoever is added to rules joins
// their party, so the real party goes first: see [Session.actors].
func overlay(rules *eval.Rules, changed *eval.Character) (*eval.Rules, error) {
	return rules.WithCharacters(append(rules.Party(), changed)...)
}

func (s *Session) keepLets(context.Context) (err error) {
	for _, let := range s.stepsOf(binding) {
		if s.rules, err = s.rules.Let(let.name, let.value.(eval.Value)); err != nil {
			return err
		}
	}
	return nil
}
