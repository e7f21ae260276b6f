"""Apple's NSKeyedArchiver format: a property list whose objects refer to each other by number.

Here each reference is a `Ref` to the object itself, so objects of any class pass through whole.
"""

import plistlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

_NULL = "$null"


@dataclass(eq=False)
class Ref:
    value: Any

    def members(self) -> list["Ref"]:
        return list(self.value["NS.objects"])

    def entries(self) -> dict[str, "Ref"]:
        keys = (key.value for key in self.value["NS.keys"])
        return dict(zip(keys, self.members(), strict=True))


def instance(*classes: str, **fields: Any) -> Ref:
    """An object of the first class, which derives from the others."""
    return Ref({"$class": _class(*classes, "NSObject"), **fields})


def array(members: list[Ref]) -> Ref:
    return instance("NSMutableArray", "NSArray", **{"NS.objects": members})


def dictionary(entries: dict[str, Ref]) -> Ref:
    fields = {"NS.keys": list(map(_key, entries)), "NS.objects": list(entries.values())}
    return instance("NSMutableDictionary", "NSDictionary", **fields)


def loads(content: bytes) -> dict[str, Ref]:
    """The objects at the top, by their keys."""
    archive = plistlib.loads(content)
    refs = [Ref(None) for _ in archive["$objects"]]
    for ref, value in zip(refs, archive["$objects"], strict=True):
        ref.value = _mapped(value, plistlib.UID, lambda uid: refs[uid.data])
    return {key: refs[uid.data] for key, uid in archive["$top"].items()}


def dumps(top: dict[str, Ref]) -> bytes:
    """Only what the top leads to is written."""
    refs, numbers = [Ref(_NULL)], dict[Ref, plistlib.UID]()

    def number(ref: Ref) -> plistlib.UID:
        if ref not in numbers and ref.value != _NULL:
            numbers[ref] = plistlib.UID(len(refs))
            refs.append(ref)
        return numbers.get(ref) or plistlib.UID(0)

    archive = {
        "$archiver": "NSKeyedArchiver",
        "$version": 100000,
        "$top": _mapped(top, Ref, number),
    }
    archive["$objects"] = [_mapped(ref.value, Ref, number) for ref in refs]  # the list grows
    return plistlib.dumps(archive, fmt=plistlib.FMT_BINARY)


def _mapped(value: Any, kind: type, convert: Callable[[Any], Any]) -> Any:
    if isinstance(value, dict):
        return {key: _mapped(value[key], kind, convert) for key in sorted(value)}
    if isinstance(value, list):
        return [_mapped(each, kind, convert) for each in value]
    return convert(value) if isinstance(value, kind) else value


@cache
def _class(*classes: str) -> Ref:
    return Ref({"$classname": classes[0], "$classes": list(classes)})


_key = cache(Ref)
