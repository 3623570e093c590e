package pipeline

import (
	"fmt"
	"reflect"
	"strings"
)

// identity returns the flags that a resumed job must share with its checkpoint:
// the fields that have an identity tag, and are not zero.
func (c Config) identity() map[string]string {
	c.Rules = strings.ToLower(c.Rules)
	if c.Rejects != "" {
		c.Rejects = "on" // its path may change
	}
	if c.Kafka.SchemaRegistry != "" {
		c.Kafka.SchemaRegistry = "on" // and so may its address
	}
	if c.namesByDefault && !c.version1 {
		c.Format = "" // its records may carry more than the name
	}
	flags := make(map[string]string)
	if c.report != "" {
		flags["command"] = c.report
	}
	if digest := c.aliases.Digest(); digest != "" {
		flags["aliases"] = digest
	}
	for _, options := range []any{c, c.Kafka} {
		for field, value := range reflect.ValueOf(options).Fields() {
			flag, quoted := strings.CutSuffix(field.Tag.Get("identity"), ",quoted")
			if flag == "" || value.IsZero() {
				continue
			}
			if text := identityText(value.Interface(), quoted); text != "" {
				flags[flag] = text
			}
		}
	}
	return flags
}

// identityText can quote the items of a list, for those that may hold commas.
func identityText(value any, quoted bool) string {
	switch value := value.(type) {
	case bool:
		return "on"
	case []string:
		if quoted && len(value) > 0 {
			return fmt.Sprintf("%q", value)
		}
		return strings.Join(value, ",")
	}
	return fmt.Sprint(value)
}
