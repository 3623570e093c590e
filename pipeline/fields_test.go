package pipeline

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
)

// flagOrQuote also matches quoted text, so that a flag's name in a user's data is passed over.
var flagOrQuote = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|(?:^|\s)--([a-z][a-z-]*)`)

// fieldIn returns the field of [Config] for the first flag that a message names, or "".
func fieldIn(message string) string {
	for _, match := range flagOrQuote.FindAllStringSubmatch(message, -1) {
		if field := fieldOf(match[1]); field != "" {
			return field
		}
	}
	return ""
}

func fieldOf(flag string) string {
	find := func(options reflect.Type, flag string) string {
		field, _ := options.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, strings.ReplaceAll(flag, "-", "")) })
		if !field.IsExported() {
			return ""
		}
		return field.Name
	}
	if field := find(reflect.TypeFor[Kafka](), strings.TrimPrefix(flag, "kafka-")); field != "" {
		return "Kafka." + field
	}
	return find(reflect.TypeFor[Config](), flag)
}

// mustCarryItsField holds every error that a test meets against the first flag that its message names.
func mustCarryItsField(err error) {
	var reason, field string
	if usage, ok := errors.AsType[*UsageError](err); ok {
		reason, field = usage.Reason, usage.Field
	} else if input, ok := errors.AsType[*InputError](err); ok {
		reason, field = input.Reason, input.Field
	}
	if named := fieldIn(reason); named != "" && named != field {
		panic(fmt.Sprintf("the error %q has the field %q, and names %q", reason, field, named))
	}
}
