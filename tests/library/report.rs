//! Plots and the page.

use wych::analysis::{Curves, Surface, Sweep};
use wych::api::Job;
use wych::classic::{Rules, Stance};
use wych::game::Game;
use wych::law::{CLASSIC, HYBRID, Mapping};
use wych::report::{plot_curves, plot_surface};

use crate::support::editing::copy_of;
use crate::support::{demo_replacing, read};

fn page(game: &Game) -> String {
    let request = serde_json::from_str(r#"{"copy_arguments": "<q>"}"#).unwrap();
    String::from_utf8(copy_of(game).report(&request).unwrap().complete().unwrap().files.remove(0).bytes).unwrap()
}

#[test]
fn the_page_stands_alone() {
    let html = page(&Game::demo());
    assert_eq!(html.matches("<svg").count(), 4);
    assert_eq!(html.matches("<figure>").count(), html.matches("</pre>\n</figure>").count());
    // Sixteen portraits, and an icon for each object but the empty slot.
    let picture = "<img alt=\"\" src=\"data:image/png;base64,iVBORw0KGgo";
    assert_eq!(html.matches(picture).count(), 16 + 0x6D);
    let rest = html.replace(picture, "");
    assert!(
        !["<script", "<link", "<img", "src=", "href=", "url(", "@import"].iter().any(|markup| rest.contains(markup))
    );
}

#[test]
fn names_from_the_copy_stay_text() {
    let game = read(demo_replacing(b"\x04ORLA", b"\x04<q>\x1b"));
    let rules = Rules::of(&game).unwrap();
    let mapping = Mapping::default();
    let stance = Stance::default();
    let mut sweep = Sweep::new(&game, "0", "0").unwrap();
    sweep.vary("defender=all").unwrap();
    let dots = plot_curves(
        &Curves::of_sweep(&sweep, &[&CLASSIC], &rules, stance, &mapping).unwrap(),
        &sweep.title(),
        &mapping,
    );
    sweep.vary("attacker=0,1").unwrap();
    let heat =
        plot_surface(&Surface::of_sweep(&sweep, [&CLASSIC, &HYBRID], &rules, stance, &mapping).unwrap(), "", &mapping);
    for markup in [page(&game), dots, heat] {
        assert!(markup.contains("&lt;q&gt;\\x1b") && !markup.contains("<q>") && !markup.contains('\x1b'));
    }
}
