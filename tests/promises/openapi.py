"""The ways in which one OpenAPI document could break a program written against another."""

LOWER_BOUNDS = ("minimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")


def breaks(old, new):
    return list(_Comparison(old, new).routes())


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def routes(self):
        for path, operations in self.old["paths"].items():
            for method, was in operations.items():
                where = f"{method.upper()} {path}"
                if now := self.new["paths"].get(path, {}).get(method):
                    yield from self.operation(where, was, now)
                else:
                    yield f"{where} has gone"

    def operation(self, where, was, now):
        if was["operationId"] != now["operationId"]:
            yield f"{where} has another operationId"
        if any(each not in now.get("security", [{}]) for each in was.get("security", [])):
            yield f"{where} takes fewer kinds of caller"
        yield from self.schema(f"{where} query", _parameters(was), _parameters(now), sent=True)
        if "requestBody" in now and "requestBody" not in was:
            yield f"{where} now needs a body"
        if "requestBody" in was:
            bodies = (_body(each.get("requestBody", {})) for each in (was, now))
            yield from self.schema(f"{where} body", *bodies, sent=True)
        for status, reply in was["responses"].items():
            if status in now["responses"]:
                replies = _body(reply), _body(now["responses"][status])
                yield from self.schema(f"{where} {status}", *replies, sent=False)
            else:
                yield f"{where} {status} has gone"

    def schema(self, where, was, now, *, sent):
        """What is `sent` may only be accepted more widely. What is received must still come."""
        was, now = _resolved(was, self.old), _resolved(now, self.new)
        if was.get("type") != now.get("type"):
            yield f"{where} has another type"
            return
        yield from (
            f"{where} has lost the choice {choice}"
            for choice in was.get("enum", [])
            if choice not in now.get("enum", [choice])
        )
        yield from (_narrowed if sent else _loosened)(where, was, now)
        for name, inner in was.get("properties", {}).items():
            if name in now.get("properties", {}):
                yield from self.schema(f"{where}.{name}", inner, now["properties"][name], sent=sent)
            else:
                yield f"{where}.{name} has gone"
        if "items" in was:
            yield from self.schema(f"{where}[]", was["items"], now["items"], sent=sent)
        for number, each in enumerate(was.get("oneOf", [])):
            if all(list(self.schema("", each, other, sent=sent)) for other in now.get("oneOf", [])):
                yield f"{where} has lost its alternative {number}"


def _narrowed(where, was, now):
    for name in sorted(set(now.get("required", [])) - set(was.get("required", []))):
        yield f"{where}.{name} is now required"
    if was.get("nullable") and not now.get("nullable"):
        yield f"{where} may no longer be null"
    for bounds, tighter in (LOWER_BOUNDS, max), (UPPER_BOUNDS, min):
        for bound in filter(now.__contains__, bounds):
            if bound not in was or tighter(was[bound], now[bound]) != was[bound]:
                yield f"{where} has a tighter {bound}"


def _loosened(where, was, now):
    for name in sorted(set(was.get("required", [])) - set(now.get("required", []))):
        yield f"{where}.{name} may now be left out"
    if now.get("nullable") and not was.get("nullable"):
        yield f"{where} may now be null"


def _resolved(schema, document):
    if "allOf" in schema:
        return {**_resolved(schema["allOf"][0], document), "nullable": schema.get("nullable")}
    if "$ref" in schema:
        return document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    return schema


def _body(described):
    return described.get("content", {}).get("application/json", {}).get("schema", {})


def _parameters(operation):
    listed = operation.get("parameters", [])
    return {
        "properties": {each["name"]: each["schema"] for each in listed},
        "required": [each["name"] for each in listed if each.get("required")],
    }
