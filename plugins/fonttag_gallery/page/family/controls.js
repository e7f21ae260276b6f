// The style, the axes and the OpenType features, which the `.live` specimens follow.

import { address, showAgain } from "../parts/address.js";
import { checkbox, h, menu, slider, toggled } from "../parts/dom.js";
import { settings } from "../parts/specimen.js";

const AXES = {
  wght: "Weight",
  wdth: "Width",
  opsz: "Optical size",
  slnt: "Slant",
  ital: "Italic",
  GRAD: "Grade",
};
const ON_AT_FIRST = ["kern", "liga", "clig", "calt"];
const FEATURES = {
  kern: "Kerning",
  liga: "Ligatures",
  clig: "Contextual ligatures",
  dlig: "Rare ligatures",
  hlig: "Historical ligatures",
  smcp: "Small capitals",
  c2sc: "Capitals to small",
  pcap: "Petite capitals",
  unic: "Unicase",
  case: "Case forms",
  cpsp: "Capital spacing",
  titl: "Titling forms",
  onum: "Old-style figures",
  lnum: "Lining figures",
  tnum: "Tabular figures",
  pnum: "Proportional figures",
  zero: "Slashed zero",
  frac: "Fractions",
  ordn: "Ordinals",
  sups: "Superiors",
  subs: "Inferiors",
  swsh: "Swashes",
  cswh: "Contextual swashes",
  calt: "Contextual alternates",
  salt: "Alternates",
  hist: "Historical forms",
  ornm: "Ornaments",
};
const NUMBERED = { ss: "Stylistic set", cv: "Variant" };

export function controls({ face, styles, ranges, features }, page) {
  const offered = [
    ...Object.keys(FEATURES).filter((tag) => features.includes(tag)),
    ...features.filter((tag) => /^(ss|cv)\d\d$/.test(tag)),
  ];
  const axis = (tag) => {
    const [min, , max] = ranges[tag];
    const asked = parseFloat(address.get(`axis-${tag}`));
    return isNaN(asked) ? (face.axes[tag] ?? ranges[tag][1]) : Math.min(Math.max(asked, min), max);
  };
  const isOn = (tag) => ON_AT_FIRST.includes(tag) !== address.all("switch").includes(tag);
  const apply = () => {
    const axes = Object.keys(ranges).map((tag) => [tag, axis(tag)]);
    const switches = offered.map((tag) => [tag, Number(isOn(tag))]);
    page.style.setProperty("--chosen-axes", settings(Object.fromEntries(axes)));
    page.style.setProperty("--chosen-features", settings(Object.fromEntries(switches)));
  };
  const change = (values, options) => {
    address.set(values, options);
    apply();
  };
  const axisSlider = ([tag, [min, , max]]) => {
    const range = { min, max, step: max - min > 20 ? 1 : 0.01, value: axis(tag) };
    return slider(AXES[tag] ?? tag, range, (value) =>
      change({ [`axis-${tag}`]: `${value}` }, { burst: true }),
    );
  };
  const featureBox = (tag) => {
    const onchange = () => change({ switch: toggled(address.all("switch"), tag) });
    const name = FEATURES[tag] ?? `${NUMBERED[tag.slice(0, 2)]} ${Number(tag.slice(2))}`;
    return h("label.facet", checkbox(tag, onchange, isOn(tag)), name, h("code.count", tag));
  };
  const choose = (key) => {
    address.set({
      face: key,
      ...Object.fromEntries(Object.keys(ranges).map((tag) => [`axis-${tag}`, ""])),
    });
    showAgain();
  };
  apply();
  return [
    h(
      "section",
      h("h2", "Style"),
      menu(
        "Style",
        styles.map(({ key, style }) => [key, style]),
        face.key,
        choose,
      ),
    ),
    face.variable && h("section.axes", h("h2", "Axes"), Object.entries(ranges).map(axisSlider)),
    offered.length > 0 &&
      h(
        "details.features",
        { open: innerWidth >= 900 },
        h("summary", "Features"),
        offered.map(featureBox),
      ),
  ];
}
