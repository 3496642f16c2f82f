//! Puts on another look, and asks first if that would lose one that the player has made.

use super::question::QuestionScreen;
use crate::context::Context;
use crate::screen::Next;
use crate::store::looks;
use crate::wardrobe::Wardrobe;
use powderline_sim::Look;

pub fn read_wardrobe(context: &Context) -> Wardrobe {
    Wardrobe { kept: looks::all(&context.store.files) }
}

pub fn change_look(next: Look, wardrobe: &Wardrobe, context: &mut Context) -> Next {
    let worn = context.store.settings.look;
    if !wardrobe.loses_work(worn, next) {
        context.store.settings.look = next;
        return Next::Stay;
    }
    let wear = move |context: &mut Context| {
        context.store.settings.look = next;
        Ok(Next::Stay)
    };
    let question = QuestionScreen::new("Keep this look?", "You made it yourself, and it has not been kept.")
        .answer("Keep", move |context| looks::keep(&context.store.files, worn).and_then(|()| wear(context)))
        .answer("Discard", wear);
    Next::open(question)
}
