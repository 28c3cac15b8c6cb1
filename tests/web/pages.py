"""Reading pages as a visitor does."""

import html
import re
from collections import Counter
from urllib.parse import urljoin, urlsplit

from django.urls import resolve

LINK = re.compile(r'(?:href|value)="((?:/|\?|\.\./|http://testserver/t/)[^"#]*)"')


def text_of(reply):
    """What a page says, with its tags gone and its spaces folded."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", reply.content.decode())).split())


def crawl(client, *starts, most_of_a_kind=3):
    """Every page that links lead to, a few of each kind, by address."""
    found, seen, waiting, kinds = {}, set(starts), list(starts), Counter()
    while waiting:
        address = waiting.pop(0)
        route = resolve(urlsplit(address).path)
        kind = route.view_name, route.kwargs.get("ruling"), route.kwargs.get("sheet")
        kinds[kind] += 1
        if kinds[kind] > most_of_a_kind:
            continue
        reply = found[address] = client.get(address, follow=True)
        if "html" in reply["Content-Type"]:
            for link in LINK.findall(reply.content.decode()):
                link = urljoin(address, html.unescape(link).removeprefix("http://testserver"))
                if link not in seen and not link.startswith("/static/"):
                    seen.add(link)
                    waiting.append(link)
    return found


def form_values(reply, name="form"):
    """What a page's form would send if nothing in it were touched."""
    values = {field.html_name: field.value() for field in reply.context[name]}
    return {key: value for key, value in values.items() if value is not None and value is not False}


def submit(client, address, **changes):
    """Fill in a page's form. False unticks a box."""
    values = {**form_values(client.get(address)), **changes}
    return client.post(address, {key: each for key, each in values.items() if each is not False})
