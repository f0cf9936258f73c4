//! One impl in the making, and its text.

use psi_clang::Function;

const WIDTH: usize = 120;

pub struct Binding<'a> {
    /// The same in C and in PHP.
    pub name: &'a str,
    pub function: &'a Function,
    /// While there are any, the impl is commented out.
    pub questions: Vec<String>,
    pub php_parameters: Vec<String>,
    pub php_result: String,
    pub c_arguments: Vec<String>,
    /// The rule for the result, where the PHP type alone does not give it.
    pub conversion: Option<String>,
    pub before_call: Vec<String>,
    pub after_call: Vec<String>,
}

impl<'a> Binding<'a> {
    pub fn new(name: &'a str, function: &'a Function) -> Self {
        let (questions, php_parameters, php_result, c_arguments, conversion, before_call, after_call) =
            Default::default();
        Binding {
            name,
            function,
            questions,
            php_parameters,
            php_result,
            c_arguments,
            conversion,
            before_call,
            after_call,
        }
    }

    pub fn ask(&mut self, question: impl Into<String>) {
        self.questions.push(question.into());
    }

    pub fn render(&self, namespace: &str) -> String {
        let code = self.code(namespace);
        if self.questions.is_empty() {
            return comment("///", self.function.summary.as_deref().unwrap_or_default()) + &code;
        }
        let mut text = comment("//", &self.function.signature.prototype(self.name));
        text.extend(self.questions.iter().map(|question| comment("//", &format!("TODO: {question}"))));
        text.extend(code.lines().map(|line| format!("// {line}\n")));
        text
    }

    fn code(&self, namespace: &str) -> String {
        let head =
            format!("function {namespace}\\{}({}): {}", self.name, self.php_parameters.join(", "), self.php_result);
        let call = format!("{}({})", self.name, self.c_arguments.join(", "));
        let finish = match &self.conversion {
            None if self.before_call.is_empty() && self.after_call.is_empty() => {
                let gap = if head.len() + call.len() + " => ;".len() > WIDTH { "\n    " } else { " " };
                return format!("{head}{gap}=> {call};\n");
            }
            None => format!("return {call}"),
            Some(conversion) => {
                let is_long = call.len() + conversion.len() + "    return  as ;".len() > WIDTH;
                format!("return {call}{}as {conversion}", if is_long { "\n        " } else { " " })
            }
        };
        let statements = self.before_call.iter().chain([&finish]).chain(&self.after_call);
        format!("{head} {{\n{}}}\n", statements.map(|statement| format!("    {statement};\n")).collect::<String>())
    }
}

/// Wrapped lines in which a header's words stay words.
pub fn comment(marker: &str, text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    // A backslash at the end of a line would join the next line to the comment.
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).map(|word| word.trim_end_matches('\\'));
    for word in words.filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("{marker} {word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
