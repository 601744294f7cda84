//! The one theme, in dark and light.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Color32, CornerRadius, FontData, FontFamily, FontId, Margin, Stroke, Style, TextStyle, Theme, Ui, vec2};

use crate::scene::Color;

pub(super) const ROW_HEIGHT: f32 = 22.0;
const SCROLL_BAR_WIDTH: f32 = 8.0;
pub(super) const ROUNDING: CornerRadius = CornerRadius::same(4);

/// Greys are neutral, so that they do not tint the eye's sense of the scene.
pub(super) struct Colors {
    /// The bars and gaps round the panels.
    pub frame: Color32,
    pub panel: Color32,
    pub field: Color32,
    pub field_hovered: Color32,
    /// Behind text that is being typed, code and pictures.
    pub well: Color32,
    pub line: Color32,
    pub text: Color32,
    pub strong: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub selected: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub axes: [Color32; 3],
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const DARK: Colors = Colors {
    frame: rgb(0x161719),
    panel: rgb(0x232427),
    field: rgb(0x313338),
    field_hovered: rgb(0x3e4147),
    well: rgb(0x18191b),
    line: rgb(0x37393e),
    text: rgb(0xdcdee2),
    strong: rgb(0xffffff),
    weak: rgb(0x9fa3ab),
    accent: rgb(0x6cb2ff),
    selected: rgb(0x2c5484),
    good: rgb(0x7fd48a),
    warning: rgb(0xf2bd5a),
    error: rgb(0xff857a),
    axes: [rgb(0xff7078), rgb(0x86d65c), rgb(0x62a8ff)],
};

const LIGHT: Colors = Colors {
    frame: rgb(0xdddee1),
    panel: rgb(0xf5f5f6),
    field: rgb(0xe4e5e8),
    field_hovered: rgb(0xd5d7dc),
    well: rgb(0xffffff),
    line: rgb(0xcfd1d6),
    text: rgb(0x1d1f23),
    strong: rgb(0x000000),
    weak: rgb(0x5b6069),
    accent: rgb(0x1463c4),
    selected: rgb(0xb9d7fb),
    good: rgb(0x1c7a2e),
    warning: rgb(0x946000),
    error: rgb(0xc0271a),
    axes: [rgb(0xcc2632), rgb(0x2f8412), rgb(0x1a62d0)],
};

/// Overlays lie on the scene, not on a panel, so they are the same in both themes.
pub(super) const OVERLAY_AXES: [Color32; 3] = DARK.axes;
pub(super) const OVERLAY_SELECTION: Color32 = rgb(0xffb23e);

pub(super) fn colors(ui: &Ui) -> &'static Colors {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

pub(super) fn icon_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub(super) fn to_egui(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub(super) fn to_scene(color: Color32) -> Color {
    Color(color.to_srgba_unmultiplied())
}

pub(super) fn install(context: &egui::Context) {
    let family = InsertFontFamily { family: icon_font(1.0).family, priority: FontPriority::Highest };
    context.add_font(FontInsert::new("icons", FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES), vec![family]));
    context.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
    context.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
}

fn dress(style: &mut Style, colors: &Colors) {
    style.text_styles.extend([
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Heading, FontId::proportional(17.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]);
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 4.0), vec2(7.0, 2.0));
    (spacing.interact_size, spacing.tooltip_width) = (vec2(ROW_HEIGHT, ROW_HEIGHT), 320.0);
    (spacing.menu_margin, spacing.window_margin) = (Margin::same(6), Margin::same(14));
    spacing.slider_rail_height = 4.0;
    // Otherwise nothing tells that a panel goes on below its edge.
    spacing.scroll.dormant_handle_opacity = 0.4;
    (spacing.scroll.bar_width, spacing.scroll.floating_allocated_width) = (SCROLL_BAR_WIDTH, SCROLL_BAR_WIDTH);

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (colors.panel, colors.panel);
    (visuals.extreme_bg_color, visuals.code_bg_color) = (colors.well, colors.well);
    visuals.faint_bg_color = colors.panel.lerp_to_gamma(colors.field, 0.4);
    (visuals.warn_fg_color, visuals.error_fg_color) = (colors.warning, colors.error);
    (visuals.hyperlink_color, visuals.weak_text_color) = (colors.accent, Some(colors.weak));
    (visuals.selection.bg_fill, visuals.selection.stroke) = (colors.selected, Stroke::new(1.0, colors.strong));
    (visuals.window_stroke, visuals.menu_corner_radius) = (Stroke::new(1.0, colors.line), CornerRadius::same(6));
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
    // A blinking caret would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (state, fill, text, outline) in [
        (&mut widgets.noninteractive, colors.panel, colors.text, Stroke::new(1.0, colors.line)),
        (&mut widgets.inactive, colors.field, colors.text, Stroke::NONE),
        (&mut widgets.hovered, colors.field_hovered, colors.strong, Stroke::NONE),
        (&mut widgets.active, colors.field_hovered, colors.strong, Stroke::new(1.0, colors.accent)),
        (&mut widgets.open, colors.field_hovered, colors.strong, Stroke::NONE),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, outline);
        (state.fg_stroke, state.corner_radius, state.expansion) = (Stroke::new(1.2, text), ROUNDING, 0.0);
    }
    // An empty checkbox and a slider's rail have no text to show where they are.
    widgets.inactive.bg_fill = colors.field.lerp_to_gamma(colors.weak, 0.2);
    widgets.hovered.bg_fill = colors.field.lerp_to_gamma(colors.weak, 0.35);
}

pub(super) fn dock_style(ui: &Ui) -> egui_dock::Style {
    let (colors, mut style) = (colors(ui), egui_dock::Style::from_egui(ui.style()));
    style.main_surface_border_stroke = Stroke::NONE;
    (style.separator.width, style.separator.extra) = (3.0, 60.0);
    (style.separator.color_idle, style.separator.color_hovered) = (colors.frame, colors.accent);
    style.separator.color_dragged = colors.accent;
    (style.tab_bar.bg_fill, style.tab_bar.hline_color, style.tab_bar.height) = (colors.frame, colors.frame, 26.0);
    style.tab_bar.corner_radius = CornerRadius::ZERO;
    (style.buttons.close_tab_color, style.buttons.close_tab_bg_fill) = (colors.weak, colors.field_hovered);
    let tab = &mut style.tab;
    (tab.tab_body.bg_fill, tab.tab_body.stroke) = (colors.panel, Stroke::NONE);
    (tab.tab_body.inner_margin, tab.tab_body.corner_radius) = (Margin::ZERO, CornerRadius::ZERO);
    for (state, fill, text) in [
        (&mut tab.active, colors.panel, colors.text),
        (&mut tab.focused, colors.panel, colors.strong),
        (&mut tab.hovered, colors.field, colors.strong),
        (&mut tab.inactive, colors.frame, colors.weak),
    ] {
        (state.bg_fill, state.text_color, state.outline_color) = (fill, text, fill);
        state.corner_radius = CornerRadius { sw: 0, se: 0, ..ROUNDING };
    }
    style
}
