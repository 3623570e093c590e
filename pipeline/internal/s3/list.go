package s3

import (
	"context"
	"net/http"
	"net/url"
)

// A Listing pages through the objects whose keys have a prefix, in the order of their keys.
type Listing struct {
	client *Client
	prefix Path
	query  url.Values
	last   string // key
	ended  bool
}

// List sends no request yet.
func (c *Client) List(prefix Path) *Listing {
	// XML cannot hold every character of a key.
	return &Listing{client: c, prefix: prefix, query: url.Values{"list-type": {"2"}, "encoding-type": {"url"}, "prefix": {prefix.Key}}}
}

// Shallow leaves out the keys that have a slash after the prefix.
func (l *Listing) Shallow() *Listing {
	l.query.Set("delimiter", "/")
	return l
}

// More reports whether there is another page. It may be empty.
func (l *Listing) More() bool { return !l.ended }

// Skip spares the later pages nearly all keys with a prefix, which the last key must have.
func (l *Listing) Skip(prefix string) {
	if beyond := prefix + "\U0010FFFF"; beyond > l.last && l.query.Get("start-after") != beyond {
		l.query.Del("continuation-token")
		l.query.Set("start-after", beyond)
	}
}

type listPage struct {
	IsTruncated           bool
	NextContinuationToken string
	EncodingType          string
	Contents              []struct {
		Key, ETag string
		Size      int64
	}
}

// Next returns the next page.
func (l *Listing) Next(ctx context.Context) (objects []Object, err error) {
	var page listPage
	err = l.client.do(ctx, request{method: http.MethodGet, at: Path{Bucket: l.prefix.Bucket}, query: l.query, read: func(reply *http.Response) error {
		page = listPage{}
		return readXML(reply, "ListBucketResult", &page)
	}})
	switch token := page.NextContinuationToken; {
	case KindOf(err) == NoKey:
		return nil, complaint{Code: "NoSuchBucket"}.asError(http.StatusNotFound)
	case err != nil:
		return nil, err
	case page.IsTruncated && (token == "" || token == l.query.Get("continuation-token")):
		return nil, &Error{Kind: Refused, Reason: "the store does not say where its listing goes on"}
	}
	l.ended = !page.IsTruncated
	l.query.Set("continuation-token", page.NextContinuationToken)
	for _, entry := range page.Contents {
		if page.EncodingType == "url" {
			if entry.Key, err = url.QueryUnescape(entry.Key); err != nil {
				return nil, &Error{Kind: Refused, Reason: "the store lists a key that cannot be decoded: " + err.Error()}
			}
		}
		objects, l.last = append(objects, Object{Path{l.prefix.Bucket, entry.Key}, entry.Size, unquote(entry.ETag)}), entry.Key
	}
	return objects, nil
}

// HasAny reports whether any key has a prefix.
func (c *Client) HasAny(ctx context.Context, prefix Path) (bool, error) {
	l := c.List(prefix)
	l.query.Set("max-keys", "1")
	for l.More() {
		if objects, err := l.Next(ctx); err != nil || len(objects) > 0 {
			return err == nil, err
		}
	}
	return false, nil
}
